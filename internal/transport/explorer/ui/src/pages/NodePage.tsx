import { Link } from "wouter";
import { graphql } from "../api/graphql";
import { useOperation } from "../api/hooks";
import { Loaded } from "../parts/States";
import { toBrowse } from "../routes";
import { isTermKind, TermPage } from "./term/TermPage";
import { WinePage } from "./wine/WinePage";

const Identify = graphql(`
  query Identify($id: ID!) { node(id: $id) { __typename ... on Review { wine { id } } } }
`);

/** The page of whatever has this ID. A review is shown on its wine's. */
export function NodePage({ id }: { id: string }) {
  return (
    <Loaded result={useOperation(Identify, { id })}>
      {({ node }) => {
        if (node?.__typename === "Wine") return <WinePage id={id} />;
        if (node?.__typename === "Review" && node.wine) return <WinePage id={node.wine.id} />;
        if (node && isTermKind(node.__typename)) return <TermPage id={id} kind={node.__typename} />;
        return (
          <div className="stack">
            <h1>There is no such page</h1>
            <p className="lede">
              What it showed may have been deleted. <Link href={toBrowse()}>Browse the wines</Link>.
            </p>
          </div>
        );
      }}
    </Loaded>
  );
}
