import { print } from "@0no-co/graphql.web";
import type { TadaDocumentNode } from "gql.tada";
import type { ErrorCode } from "./graphql";
import { authorization } from "./key";

export type Operation<Result, Variables> = TadaDocumentNode<Result, Variables>;

/** The first error of a response. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly code: ErrorCode = "INTERNAL",
  ) {
    super(message);
  }
}

type Answer<Result> = { data: Result; errors?: { message: string; extensions?: { code?: ErrorCode } }[] };

export async function request<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  { signal, key }: { signal?: AbortSignal; key?: string } = {},
): Promise<Result> {
  const body = encode(print(operation), variables as Record<string, unknown>);
  const response = await fetch("/graphql", { method: "POST", headers: authorization(key), body, signal }).catch(() => {
    throw new ApiError("The server does not answer. Is winegraph still running?", "UNAVAILABLE");
  });
  const answer: Answer<Result> = await response.json().catch(() => {
    throw new ApiError(`The server answered with status ${response.status}.`, "UNAVAILABLE");
  });
  const [error] = answer.errors ?? [];
  if (error) throw new ApiError(error.message, error.extensions?.code);
  return answer.data;
}

/** JSON, or the GraphQL multipart form if the variable `file` is set. */
function encode(query: string, { file, ...variables }: Record<string, unknown>): Blob | FormData {
  if (!(file instanceof File)) return new Blob([JSON.stringify({ query, variables })], { type: "application/json" });
  const form = new FormData();
  form.set("operations", JSON.stringify({ query, variables: { ...variables, file: null } }));
  form.set("map", JSON.stringify({ file: ["variables.file"] }));
  form.set("file", file);
  return form;
}
