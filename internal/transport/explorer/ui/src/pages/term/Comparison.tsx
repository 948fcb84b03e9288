import { Link, useSearchParams } from "wouter";
import { graphql } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { ProfileFields, Radar } from "../../charts/Radar";
import { figure, money } from "../../format";
import { DescriptorFields, Descriptors } from "../../parts/Descriptors";
import { Finder } from "../../parts/Finder";
import { Panel, Table } from "../../parts/Panel";
import { Loaded } from "../../parts/States";
import { toPage } from "../../routes";

const Compare = graphql(
  `query Compare($ids: [ID!]!) {
    senseProfile { ...ProfileFields }
    nodes(ids: $ids) {
      id
      ... on Term {
        name
        reviews {
          stats { count meanPoints medianPrice senseProfile { ...ProfileFields } }
          distinctive(first: 3) { descriptor { ...DescriptorFields } }
        }
      }
    }
  }`,
  [ProfileFields, DescriptorFields],
);

const mostOthers = 7;

/** A term beside others of the visitor's choice, or else beside all reviews. */
export function Comparison({ id }: { id: string }) {
  const [parameters, setParameters] = useSearchParams();
  const others = parameters.getAll("compare");
  const result = useOperation(Compare, { ids: [...new Set([id, ...others])] });
  const compare = (ids: string[]) =>
    setParameters(
      ids.slice(-mostOthers).map((other) => ["compare", other]),
      { replace: true },
    );
  return (
    <Panel title="Compared">
      <Loaded result={result}>
        {({ nodes, senseProfile }) => {
          const terms = nodes.flatMap((node) => (node && "name" in node ? [node] : []));
          const shapes = terms.map(({ name, reviews }) => ({ name, profile: reviews.stats.senseProfile }));
          return (
            <div className="split">
              <div className="stack">
                <Finder
                  label="Compare with a region, variety, taster or winery"
                  kinds={["REGION", "VARIETY", "TASTER", "WINERY"]}
                  onPick={(other) => compare([...others, other])}
                />
                <Table label="Comparison" columns={["Name", "Reviews", "Mean points", "Median price", "Distinctive"]}>
                  {terms.map(({ id: term, name, reviews: { stats, distinctive } }) => (
                    <tr key={term}>
                      <th scope="row">
                        <Link href={toPage(term)}>{name}</Link>{" "}
                        {term !== id && (
                          <button
                            className="chip inline"
                            type="button"
                            aria-label={`Remove ${name}`}
                            onClick={() => compare(others.filter((other) => other !== term))}
                          >
                            ×
                          </button>
                        )}
                      </th>
                      <td>{figure(stats.count)}</td>
                      <td>{figure(stats.meanPoints, 1)}</td>
                      <td>{money(stats.medianPrice)}</td>
                      <td>
                        <Descriptors descriptors={distinctive.map(({ descriptor }) => descriptor)} />
                      </td>
                    </tr>
                  ))}
                </Table>
              </div>
              <Radar shapes={terms.length > 1 ? shapes : [...shapes, { name: "All reviews", profile: senseProfile }]} />
            </div>
          );
        }}
      </Loaded>
    </Panel>
  );
}
