import { Link } from "wouter";
import { graphql } from "../api/graphql";
import { useOperation } from "../api/hooks";
import { Loaded } from "../parts/States";
import { toBrowse } from "../routes";
import { SellerPage } from "./SellerPage";
import { isTermKind, TermPage } from "./term/TermPage";
import { WinePage } from "./wine/WinePage";

const Identify = graphql(`
  query Identify($id: ID!) {
    node(id: $id) { __typename ... on Review { wine { id } } ... on Offer { wine { id } } ... on Seller { name } }
  }
`);

/** The page of whatever has this ID. A review or an offer is shown on its wine's. */
export function NodePage({ id }: { id: string }) {
  return (
    <Loaded result={useOperation(Identify, { id })}>
      {({ node }) => {
        if (node?.__typename === "Wine") return <WinePage id={id} />;
        if (node && "wine" in node && node.wine) return <WinePage id={node.wine.id} />;
        if (node?.__typename === "Seller") return <SellerPage id={id} name={node.name} />;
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
