import "./WinePage.css";
import { Link } from "wouter";
import { graphql, type ResultOf } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { ProfileFields, Radar } from "../../charts/Radar";
import { figure, money, spelt } from "../../format";
import { DescriptorFields, Descriptors } from "../../parts/Descriptors";
import { FactFields } from "../../parts/facts";
import { Figures, Panel } from "../../parts/Panel";
import { Empty, Loaded } from "../../parts/States";
import { Trail } from "../../parts/Trail";
import { Glass, WineFields, WineItem } from "../../parts/WineList";
import { toPage, useTitle } from "../../routes";
import { Cuvee, CuveeFields } from "./Cuvee";
import { Facts } from "./Facts";
import { OfferFields, Offers } from "./Offers";
import { Pictures } from "./Pictures";
import { Reviews } from "./Reviews";
import { Taste, TasteFields } from "./Taste";

const WineQuery = graphql(
  `query Wine($id: ID!) {
    node(id: $id) {
      __typename
      ... on Wine {
        ...WineFields
        vintage
        nonVintage
        alcohol
        winery { id name }
        senseProfile { ...ProfileFields }
        peers: varieties { name senseProfile { ...ProfileFields } }
        offers { ...OfferFields }
        ...FactFields
        taste { ...TasteFields }
        cuvee { ...CuveeFields }
        similar(first: 6) { reason shared { ...DescriptorFields } wine { ...WineFields } }
      }
    }
  }`,
  [WineFields, ProfileFields, DescriptorFields, OfferFields, FactFields, TasteFields, CuveeFields],
);

type Wine = Extract<ResultOf<typeof WineQuery>["node"], { __typename: "Wine" }>;

export function WinePage({ id }: { id: string }) {
  return (
    <Loaded result={useOperation(WineQuery, { id })}>
      {({ node }) => node?.__typename === "Wine" && <Sheet wine={node} />}
    </Loaded>
  );
}

function Sheet({ wine }: { wine: Wine }) {
  useTitle(wine.title);
  const peers = wine.peers
    .slice(0, 2)
    .map(({ name, senseProfile }) => ({ name: `All ${name}`, profile: senseProfile }));
  return (
    <>
      <Heading wine={wine} />
      <div className="split">
        <div className="stack loose">
          <Reviews id={wine.id} vintage={wine.vintage} />
          <Offers offers={wine.offers} />
          {wine.cuvee && <Cuvee cuvee={wine.cuvee} current={wine.id} />}
          <Panel title="Similar wines" hint="By grapes, place, taste, flavours and price, within its style.">
            {wine.similar.length === 0 && <Empty title="No other wine is of its style" />}
            <ol className="wines columns">
              {wine.similar.map((match) => (
                <WineItem key={match.wine.id} wine={match.wine}>
                  <p className="hint">{match.reason}</p>
                  <Descriptors descriptors={match.shared.slice(0, 5)} />
                </WineItem>
              ))}
            </ol>
          </Panel>
        </div>
        <div className="stack loose">
          <Taste taste={wine.taste} />
          <Facts wine={wine} />
          {wine.senseProfile && (
            <Panel title="Senses">
              <Radar shapes={[{ name: "This wine", profile: wine.senseProfile }, ...peers]} />
            </Panel>
          )}
          <Pictures id={wine.id} />
        </div>
      </div>
    </>
  );
}

function Heading({ wine }: { wine: Wine }) {
  const facts = {
    Style: wine.style && spelt(wine.style),
    Vintage: wine.nonVintage ? "NV" : wine.vintage?.toString(),
    Price: wine.price !== null && money(wine.price),
    Alcohol: wine.alcohol !== null && `${figure(wine.alcohol, 1)}%`,
  };
  return (
    <header className="bottle">
      <Glass wine={wine} />
      <div className="stack tight">
        <p className="label">
          <Trail terms={wine.region?.path ?? []} between=" › " />
        </p>
        <h1>{wine.title}</h1>
        <p className="lede">
          <Trail terms={wine.varieties} between=", " />
          {wine.winery && " by "}
          <Trail terms={[wine.winery]} between="" />
        </p>
        <ul className="chips">
          <li>
            <Link className="chip" href={toPage("graph", { from: wine.id })}>
              See it in the graph
            </Link>
          </li>
        </ul>
      </div>
      <Figures
        figures={Object.fromEntries(Object.entries(facts).flatMap(([name, fact]) => (fact ? [[name, fact]] : [])))}
      />
    </header>
  );
}
