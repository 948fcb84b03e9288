import { Link, useLocation } from "wouter";
import { graphql, type ResultOf } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { Bars } from "../../charts/Bars";
import { Wheel, WheelFields } from "../../charts/Wheel";
import { counted, dollars, figure, percent } from "../../format";
import { DescriptorFields } from "../../parts/Descriptors";
import { Figures, Panel } from "../../parts/Panel";
import { Empty, Loaded } from "../../parts/States";
import { Trail } from "../../parts/Trail";
import { WineFields, WineItem } from "../../parts/WineList";
import { toBrowse, toPage, useTitle } from "../../routes";
import { categoryTint } from "../../tints";
import { Comparison } from "./Comparison";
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
        reviews {
          stats { count meanPoints medianPrice }
          distinctive(first: 14) { share lift descriptor { ...DescriptorFields } }
        }
        wines(first: 6) {
          nodes { ...WineFields }
          ...WheelFields
          facets {
            variety(first: 8) { name count node { id } }
            region(first: 8, within: $within) { name count node { id } }
            pointsBand { name count }
          }
        }
      }
      ... on Region { path { id name } }
      ... on Winery { country { id name } }
      ... on Subcategory { category { id name } }
      ... on Descriptor { gloss category { id name } subcategory { id name } }
    }
  }`,
  [DescriptorFields, WineFields, WheelFields],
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
  const shelf = toBrowse({ [choiceOf[kind]]: id });
  const parents = parentsOf(term);
  const distinctive = reviews.distinctive.filter(({ descriptor }) => descriptor.id !== id);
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
            "Median price": dollars(reviews.stats.medianPrice),
          }}
        />
      </header>
      {wines.totalCount === 0 ? (
        <Empty title="No wine leads here yet" />
      ) : (
        <>
          <div className="halves">
            <Panel title="What they taste of">
              <Wheel
                wines={wines}
                onPick={(flavour) => navigate(`${shelf}&descriptor=${encodeURIComponent(flavour)}`)}
              />
            </Panel>
            <Panel
              title="What sets them apart"
              hint="How many times commoner each descriptor is here than in all reviews."
            >
              {distinctive.length === 0 && <Empty title="No descriptor stands out" />}
              <Bars
                bars={distinctive.map(({ descriptor, lift, share }) => ({
                  name: descriptor.name,
                  href: toPage(descriptor.id),
                  tint: categoryTint(descriptor.category?.name),
                  value: lift,
                  reading: `${figure(lift, 1)}× · in ${percent(share)}`,
                }))}
              />
            </Panel>
          </div>
          <Comparison id={id} />
          <div className="halves">
            <Vintages filter={reviewFilter(kind, id)} />
            <Counts title="Points" facets={wines.facets.pointsBand} />
            <Counts title="Varieties" facets={wines.facets.variety.filter(({ node }) => node?.id !== id)} />
            <Counts title="Regions" facets={wines.facets.region} />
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

type Facet = { name: string; count: number; node?: { id: string } | null };

function Counts({ title, facets }: { title: string; facets: Facet[] }) {
  if (facets.length === 0) return null;
  return (
    <Panel title={title} hint="The number of wines.">
      <Bars
        bars={facets.map(({ name, count, node }) => ({
          name,
          value: count,
          reading: figure(count),
          href: node ? toPage(node.id) : undefined,
        }))}
      />
    </Panel>
  );
}
