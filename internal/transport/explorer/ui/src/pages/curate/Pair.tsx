import { Link } from "wouter";
import { type FragmentOf, graphql } from "../../api/graphql";
import { capitalised, figure, money, percent, spelt } from "../../format";
import { FactFields, factsOf } from "../../parts/facts";
import { Table } from "../../parts/Panel";
import { toPage } from "../../routes";

export const PairFields = graphql(
  `fragment PairFields on Duplicate {
    confidence
    reason
    nodes {
      __typename
      id
      ... on Wine { ...FactFields points price reviews(first: 1) { nodes { text publication { name } } } }
      ... on Winery {
        name
        aliases
        country { name }
        wines(first: 3) { totalCount nodes { title } facets { region(first: 3) { name } } }
      }
    }
  }`,
  [FactFields],
);

type Duplicate = FragmentOf<typeof PairFields>;

function describe(node: Duplicate["nodes"][number]): Record<string, string | null | undefined> {
  if (node.__typename === "Winery") {
    const { name, aliases, country, wines } = node;
    return {
      name,
      otherNames: aliases.join(", "),
      country: country?.name,
      regions: wines.facets.region.map((region) => region.name).join(", "),
      wines: figure(wines.totalCount),
      suchAs: wines.nodes.map(({ title }) => title).join("; "),
    };
  }
  if (node.__typename !== "Wine") return {};
  const [review] = node.reviews.nodes;
  return {
    name: node.title,
    ...factsOf(node),
    style: node.style && spelt(node.style),
    points: figure(node.points),
    price: money(node.price),
    source: review?.publication?.name,
    note: review?.text,
  };
}

/** Two wines or wineries, fact by fact, with their differences marked. */
export function Pair({ pair: { confidence, reason, nodes } }: { pair: Duplicate }) {
  const [first = {}, second = {}] = nodes.map(describe);
  return (
    <div className="pair stack tight">
      <p role="status">
        <strong>{percent(confidence)} likely to be one.</strong> {capitalised(reason)}
      </p>
      <Table label="The pair" columns={["Fact", "The first", "The second"]}>
        {Object.keys(first)
          .filter((fact) => first[fact] || second[fact])
          .map((fact) => (
            <tr key={fact} data-differs={first[fact] !== second[fact]}>
              <th scope="row">{spelt(fact)}</th>
              {nodes.map(({ id }, side) => {
                const value = (side === 0 ? first : second)[fact];
                return <td key={id}>{fact === "name" ? <Link href={toPage(id)}>{value}</Link> : value}</td>;
              })}
            </tr>
          ))}
      </Table>
    </div>
  );
}
