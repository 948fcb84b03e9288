import { type FragmentOf, graphql } from "../../api/graphql";
import { useAction } from "../../api/hooks";
import { ActionProblem } from "../../parts/States";

export const OrderFields = graphql(`
  fragment OrderFields on Rendering { id state reason message backend prompt { id } job { id } }
`);

const Again = graphql(`
  mutation OrderAgain($prompt: ID!, $backend: String!, $key: String!) {
    generateImage(prompt: $prompt, backend: $backend, again: true, idempotencyKey: $key) { id }
  }
`);

/** An order for an image that has not arrived. */
export function Order({
  order: { id, state, reason, message, backend, prompt, job },
}: {
  order: FragmentOf<typeof OrderFields>;
}) {
  const again = useAction(Again);
  if (state === "DONE" || state === "MANUAL") return null;
  if (reason !== "OUTCOME_UNKNOWN" || state === "PENDING") {
    return (
      <p className={state === "PENDING" ? "order hint" : "order bad"} role="status">
        {state === "PENDING" ? `An image from ${backend} is being made…` : `No image from ${backend}: ${message}`}
      </p>
    );
  }
  return (
    <div className="order problem stack tight">
      <p role="status">
        The reply from {backend} was lost, so the order may have been charged. Its account page will show whether it
        was.
      </p>
      <button
        type="button"
        disabled={again.isPending}
        onClick={() => again.mutate({ prompt: prompt.id, backend, key: job?.id ?? id })}
      >
        Order it again
      </button>
      <ActionProblem action={again} />
    </div>
  );
}
