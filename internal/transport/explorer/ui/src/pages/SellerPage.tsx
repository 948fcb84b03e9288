import { Link } from "wouter";
import { graphql } from "../api/graphql";
import { useOperation } from "../api/hooks";
import { counted } from "../format";
import { Panel } from "../parts/Panel";
import { Loaded } from "../parts/States";
import { WineFields, WineItem } from "../parts/WineList";
import { toBrowse, useTitle } from "../routes";

const SellerQuery = graphql(
  `query Seller($id: ID!) {
    node(id: $id) {
      __typename
      ... on Seller { wines(filter: { offer: { inStock: true } }, first: 24) { totalCount nodes { ...WineFields } } }
    }
  }`,
  [WineFields],
);

export function SellerPage({ id, name }: { id: string; name: string }) {
  useTitle(name);
  return (
    <>
      <header className="stack tight">
        <p className="label">Seller</p>
        <h1>{name}</h1>
        <div className="chips">
          <Link className="chip" href={toBrowse({ seller: id })}>
            Browse its stock, at its prices
          </Link>
        </div>
      </header>
      <Loaded result={useOperation(SellerQuery, { id })}>
        {({ node }) =>
          node?.__typename === "Seller" && (
            <Panel
              title={`${counted(node.wines.totalCount, "wine")} in stock`}
              hint="The best first, each at its lowest price in any shop."
            >
              <ol className="wines columns">
                {node.wines.nodes.map((wine) => (
                  <WineItem key={wine.id} wine={wine} />
                ))}
              </ol>
            </Panel>
          )
        }
      </Loaded>
    </>
  );
}
