import { Link, useLocation } from "wouter";
import { graphql, type ResultOf } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { Bars } from "../../charts/Bars";
import { Wheel, WheelFields } from "../../charts/Wheel";
import { counted, figure, money } from "../../format";
import { DescriptorFields } from "../../parts/Descriptors";
import { Figures, Panel } from "../../parts/Panel";
import { Empty, Loaded } from "../../parts/States";
import { Trail } from "../../parts/Trail";
import { WineFields, WineItem } from "../../parts/WineList";
import { toBrowse, toPage, useTitle } from "../../routes";
import { categoryTint } from "../../tints";
import { bandOf, type ChoiceName } from "../browse/choices";
import { Comparison } from "./Comparison";
import { Place, PlaceFields } from "./Place";
import { VintageChart } from "./VintageChart";
import { Vintages } from "./Vintages";

/** The choice on the browse page that selects a term's wines. */
const choiceOf = {
  Region: "region",
  Variety: "variety",
  Winery: "winery",
  Taster: "taster",
  Publication: "publication",
  Food: "food",
  Descriptor: "descriptor",
  Subcategory: "descriptor",
  Category: "descriptor",
} as const;

type TermKind = keyof typeof choiceOf;

export const isTermKind = (kind: string): kind is TermKind => kind in choiceOf;

const TermQuery = graphql(
  `query Term($id: ID!, $within: String) {
    node(id: $id) {
      __typename
      ... on Term {
        id
        name
        reviews { stats { count meanPoints medianPrice } }
        wines(first: 6) {
          nodes { ...WineFields }
          ...WheelFields
          distinctive(first: 14) { support lift descriptor { ...DescriptorFields } }
          facets {
            variety(first: 8) { name count node { id } }
            region(first: 8, within: $within) { name count node { id } }
            pointsBand { name count filter }
          }
        }
      }
      ... on Region { path { id name } ...PlaceFields }
      ... on Winery { country { id name } }
      ... on Subcategory { category { id name } }
      ... on Descriptor { gloss category { id name } subcategory { id name } }
    }
  }`,
  [DescriptorFields, WineFields, WheelFields, PlaceFields],
);

type Term = Extract<ResultOf<typeof TermQuery>["node"], { name: string }>;

export function TermPage({ id, kind }: { id: string; kind: TermKind }) {
  return (
    <Loaded result={useOperation(TermQuery, { id, within: kind === "Region" ? id : null })}>
      {({ node }) => node && "name" in node && <Sheet term={node} kind={kind} />}
    </Loaded>
  );
}

function parentsOf(term: Term) {
  if (term.__typename === "Region") return term.path.slice(0, -1);
  if (term.__typename === "Winery") return [term.country];
  if (term.__typename === "Subcategory") return [term.category];
  return term.__typename === "Descriptor" ? [term.category, term.subcategory] : [];
}

function Sheet({ term, kind }: { term: Term; kind: TermKind }) {
  const [, navigate] = useLocation();
  const { id, name, wines, reviews } = term;
  const own = term.__typename === "Region" && term.path.length === 1 ? "country" : choiceOf[kind];
  const shelf = toBrowse({ [own]: id });
  const narrowed = (choice: ChoiceName, value = "") => `${shelf}&${choice}=${encodeURIComponent(value)}`;
  const parents = parentsOf(term);
  const distinctive = wines.distinctive.filter(({ descriptor }) => descriptor.id !== id);
  useTitle(name);
  return (
    <>
      <header className="row end">
        <div className="stack tight grow wide">
          <p className="label">
            {kind}
            {parents.some(Boolean) && " in "}
            <Trail terms={parents} between=" › " />
          </p>
          <h1>{name}</h1>
          {term.__typename === "Descriptor" && term.gloss && <p className="lede">{term.gloss}</p>}
          <div className="chips">
            <Link className="chip" href={shelf}>
              Browse {counted(wines.totalCount, "wine")}
            </Link>
            <Link className="chip" href={toPage("graph", { from: id })}>
              See it in the graph
            </Link>
          </div>
        </div>
        <Figures
          figures={{
            Reviews: figure(reviews.stats.count),
            "Mean points": figure(reviews.stats.meanPoints, 1),
            "Median price": money(reviews.stats.medianPrice),
          }}
        />
      </header>
      {term.__typename === "Region" && <Place place={term} />}
      {wines.totalCount === 0 ? (
        <Empty title="No wine leads here yet" />
      ) : (
        <>
          <div className="halves">
            <Panel title="What they taste of">
              <Wheel wines={wines} onPick={(flavour) => navigate(narrowed("descriptor", flavour))} />
            </Panel>
            <Panel
              title="What sets them apart"
              hint="How many times commoner each descriptor is here than in all wines."
            >
              {distinctive.length === 0 && <Empty title="No descriptor stands out" />}
              <Bars
                bars={distinctive.map(({ descriptor, lift, support }) => ({
                  name: descriptor.name,
                  href: narrowed("mention", descriptor.id),
                  tint: categoryTint(descriptor.category?.name),
                  value: lift,
                  reading: `${figure(lift, 1)}× · ${counted(support, "wine")}`,
                }))}
              />
            </Panel>
          </div>
          {kind === "Region" && <VintageChart id={id} name={name} />}
          <Comparison id={id} />
          <div className="halves">
            <Vintages filter={reviewFilter(kind, id)} />
            <Counts
              title="Points"
              facets={wines.facets.pointsBand}
              link={({ filter }) => narrowed("points", bandOf(filter))}
            />
            <Counts
              title="Varieties"
              facets={wines.facets.variety.filter(({ node }) => node?.id !== id)}
              link={({ node }) => narrowed(own === "variety" ? "blendedWith" : "variety", node?.id)}
            />
            <Counts
              title="Regions"
              facets={wines.facets.region}
              link={({ node }) =>
                own === "region" ? toBrowse({ region: node?.id ?? "" }) : narrowed("region", node?.id)
              }
            />
          </div>
          <Panel title="The best of them">
            <ol className="wines columns">
              {wines.nodes.map((wine) => (
                <WineItem key={wine.id} wine={wine} />
              ))}
            </ol>
          </Panel>
        </>
      )}
    </>
  );
}

function reviewFilter(kind: TermKind, id: string) {
  const choice = choiceOf[kind];
  if (choice === "descriptor") return { descriptors: { all: [id] } };
  return choice === "region" || choice === "variety" || choice === "winery"
    ? { wine: { [choice]: [id] } }
    : { [choice]: [id] };
}

type Facet = { name: string; count: number; filter?: unknown; node?: { id: string } | null };

/** Each bar's link leads to the wines that it counts. */
function Counts({ title, facets, link }: { title: string; facets: Facet[]; link: (facet: Facet) => string }) {
  if (facets.length === 0) return null;
  return (
    <Panel title={title} hint="The number of wines.">
      <Bars
        bars={facets.map((facet) => ({
          name: facet.name,
          value: facet.count,
          reading: figure(facet.count),
          href: link(facet),
        }))}
      />
    </Panel>
  );
}
