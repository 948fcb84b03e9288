import "./States.css";
import type { ReactNode } from "react";
import { ApiError } from "../api/client";
import { signOut, useSignedIn } from "../api/session";
import { capitalised } from "../format";
import { KeyForm } from "./SignIn";

type Result<Data> = {
  data?: Data;
  error: Error | null;
  isPlaceholderData: boolean;
  isFetchNextPageError?: boolean;
  refetch: () => unknown;
};

/** Shows a query's data, or else that it is loading or has failed. The failure of a further page is left to the list. */
export function Loaded<Data>({ result, children }: { result: Result<Data>; children: (data: Data) => ReactNode }) {
  if (result.error && !result.isFetchNextPageError) return <Problem error={result.error} retry={result.refetch} />;
  if (result.data === undefined) return <Loading />;
  return (
    <div className="loaded" aria-busy={result.isPlaceholderData}>
      {children(result.data)}
    </div>
  );
}

export function Loading() {
  return (
    <div className="loading" role="status" aria-busy="true" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <p className="title">{title}</p>
      {children && <p>{children}</p>}
    </div>
  );
}

/** Explains an error. If it is for want of a key, it asks for one and then tries again. */
export function Problem({ error, retry }: { error: Error; retry: () => unknown }) {
  const signedIn = useSignedIn();
  const { code, field } = error instanceof ApiError ? error : new ApiError(error.message);
  if (code === "UNAUTHENTICATED" || (code === "FORBIDDEN" && !field)) {
    return (
      <div className="problem locked stack tight">
        <p role="alert">
          <strong>{code === "FORBIDDEN" ? `${capitalised(error.message)}.` : "This needs a valid key."}</strong>
        </p>
        {code === "UNAUTHENTICATED" && signedIn && (
          <p>
            Yours is no longer accepted.{" "}
            <button className="plain" type="button" onClick={signOut}>
              Sign out to go on without one
            </button>
          </p>
        )}
        <KeyForm onSignedIn={retry} />
      </div>
    );
  }
  return (
    <div className="problem row">
      <p className="grow" role="alert">
        {capitalised(error.message)}
      </p>
      {(code === "UNAVAILABLE" || code === "INTERNAL") && (
        <button type="button" onClick={() => retry()}>
          Try again
        </button>
      )}
    </div>
  );
}

type Action<Variables> = { error: Error | null; variables?: Variables; mutate: (variables: Variables) => void };

/** The problem, if any, with the last run of an action. */
export function ActionProblem<Variables>({ action: { error, variables, mutate } }: { action: Action<Variables> }) {
  return error && variables !== undefined && <Problem error={error} retry={() => mutate(variables)} />;
}
