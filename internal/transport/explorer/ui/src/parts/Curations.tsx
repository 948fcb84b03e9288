import { graphql } from "../api/graphql";
import { useAction, useOperation } from "../api/hooks";
import { moment } from "../format";
import { ActionProblem } from "./States";

const CurationsQuery = graphql(`
  query Curations($node: ID) { curations(node: $node, first: 10) { nodes { id summary by createdAt undoneAt } } }
`);

export const UndoCuration = graphql(`mutation UndoCuration($id: ID!) { undoCuration(id: $id) { curation { id } } }`);

/** The latest corrections of a node, or of the whole graph, each with its undo. */
export function Curations({ node }: { node?: string }) {
  const curations = useOperation(CurationsQuery, { node }).data?.curations.nodes ?? [];
  const undo = useAction(UndoCuration);
  if (curations.length === 0) return null;
  return (
    <>
      <ActionProblem action={undo} />
      <ol className="curations stack tight">
        {curations.map(({ id, summary, by, createdAt, undoneAt }) => (
          <li key={id} className="row">
            <div className="grow">
              <p>{summary}</p>
              <p className="hint">
                By {by}, {moment(createdAt)}
                {undoneAt && " · undone"}
              </p>
            </div>
            {!undoneAt && (
              <button type="button" disabled={undo.isPending} onClick={() => undo.mutate({ id })}>
                Undo
              </button>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
