import { useMutation } from "@tanstack/react-query";

async function copy(text: () => Promise<string> | string) {
  if (!isSecureContext) throw new Error("the browser allows that only over HTTPS or on localhost");
  // Safari allows a write only during the press, but waits for its content.
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": text() })]);
}

/** A button that copies some text, and says whether it did. It goes in a `row`. */
export function Copy({ label, text }: { label: string; text: () => Promise<string> | string }) {
  const { mutate, error, isSuccess } = useMutation({ mutationFn: () => copy(text) });
  return (
    <>
      <button type="button" onClick={() => mutate()}>
        {label}
      </button>
      <span className={error ? "bad" : "hint"} role="status">
        {error ? `Not copied: ${error.message}` : isSuccess && "Copied"}
      </span>
    </>
  );
}
