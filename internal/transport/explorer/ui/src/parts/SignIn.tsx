import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { signIn, signOut, useSignedIn } from "../api/session";

export function KeyForm({ onSignedIn }: { onSignedIn?: () => void }) {
  const attempt = useMutation({ mutationFn: signIn, onSuccess: onSignedIn });
  return (
    <form className="stack tight" action={(form) => attempt.mutate(String(form.get("key")).trim())}>
      <div className="row end">
        <label className="field grow">
          API key
          <input name="key" type="password" autoComplete="off" required pattern="\s*[!-~]+\s*" />
        </label>
        <button className="primary" type="submit" disabled={attempt.isPending}>
          Sign in
        </button>
      </div>
      {attempt.error && (
        <p className="bad" role="alert">
          Not signed in: {attempt.error.message}
        </p>
      )}
      <p className="hint">
        The link that <code>winegraph serve</code> prints on a terminal signs you in, and the line below it names the
        admin key’s file. The key is kept until this tab closes.
      </p>
    </form>
  );
}

export function Account() {
  const dialog = useRef<HTMLDialogElement>(null);
  const signedIn = useSignedIn();
  const close = () => dialog.current?.close();
  return (
    <div className="account">
      <button type="button" onClick={signedIn ? signOut : () => dialog.current?.showModal()}>
        {signedIn ? "Sign out" : "Sign in"}
      </button>
      <dialog ref={dialog} aria-label="Sign in">
        <div className="stack">
          <h2>Sign in</h2>
          <p>Cypher, imports, training and images need a key.</p>
          <KeyForm onSignedIn={close} />
          <button type="button" onClick={close}>
            Cancel
          </button>
        </div>
      </dialog>
    </div>
  );
}
