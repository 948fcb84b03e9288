import { Link, useSearchParams } from "wouter";
import { graphql } from "../api/graphql";
import { useOperation } from "../api/hooks";
import { Bubbles } from "../charts/Bubbles";
import { figure, money } from "../format";
import { DescriptorFields, Descriptors } from "../parts/Descriptors";
import { Choice, Table } from "../parts/Panel";
import { Empty, Loaded } from "../parts/States";
import { toPage, useTitle } from "../routes";

const AtlasQuery = graphql(
  `query Atlas($by: Dimension!) {
    reviewStats(groupBy: $by, first: 40) {
      name
      node { id }
      count
      meanPoints
      medianPrice
      distinctive(first: 5) { descriptor { ...DescriptorFields } }
    }
  }`,
  [DescriptorFields],
);

const dimensions = {
  Regions: "REGION",
  Countries: "COUNTRY",
  Varieties: "VARIETY",
  Wineries: "WINERY",
  Tasters: "TASTER",
} as const;
const views = Object.keys(dimensions) as (keyof typeof dimensions)[];

export function Atlas() {
  const [parameters, setParameters] = useSearchParams();
  const view = views.find((each) => each.toLowerCase() === parameters.get("of")) ?? "Regions";
  useTitle(view);
  return (
    <>
      <header className="stack">
        <h1>Atlas</h1>
        <p className="lede">
          The most reviewed {view.toLowerCase()}: what they cost, how they score, and what sets them apart.
        </p>
        <Choice label="Show" options={views} value={view} onChange={(to) => setParameters({ of: to.toLowerCase() })} />
      </header>
      <Loaded result={useOperation(AtlasQuery, { by: dimensions[view] })}>
        {({ reviewStats }) => {
          const groups = reviewStats.map((group) => ({
            ...group,
            name: group.name ?? "",
            href: toPage(group.node?.id ?? ""),
          }));
          const bubbles = groups.flatMap(({ medianPrice: price, meanPoints: points, ...group }) =>
            price && points ? [{ ...group, price, points }] : [],
          );
          if (groups.length === 0) return <Empty title={`The reviews name no ${view.toLowerCase()}`} />;
          return (
            <>
              {bubbles.length > 1 && (
                <div className="card">
                  <Bubbles bubbles={bubbles} />
                </div>
              )}
              <Table label={view} columns={["Name", "Reviews", "Mean points", "Median price", "Distinctive"]}>
                {groups.map(({ name, href, count, meanPoints, medianPrice, distinctive }) => (
                  <tr key={href}>
                    <th scope="row">
                      <Link href={href}>{name}</Link>
                    </th>
                    <td>{figure(count)}</td>
                    <td>{figure(meanPoints, 1)}</td>
                    <td>{money(medianPrice)}</td>
                    <td>
                      <Descriptors descriptors={distinctive.map(({ descriptor }) => descriptor)} />
                    </td>
                  </tr>
                ))}
              </Table>
            </>
          );
        }}
      </Loaded>
    </>
  );
}
