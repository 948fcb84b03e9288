import "./Place.css";
import { scaleLinear } from "d3-scale";
import type { CSSProperties } from "react";
import { Link } from "wouter";
import { type FragmentOf, graphql } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { extent } from "../../charts/Axes";
import { counted, figure } from "../../format";
import { Panel, Table } from "../../parts/Panel";
import { toPage } from "../../routes";

const Years = graphql(`
  fragment Years on Stats {
    groups(groupBy: VINTAGE, minCount: 5, orderBy: { field: NAME, direction: DESC }, first: 30) { name count meanPoints }
  }
`);

const ChartQuery = graphql(
  `query VintageChart($id: String!) {
    reviews(filter: { wine: { region: [$id] } }) { stats { ...Years } }
    reviewStats(groupBy: REGION, within: $id, first: 8) { name node { id } ...Years }
  }`,
  [Years],
);

const mostYears = 14;

type Groups = FragmentOf<typeof Years>["groups"];

/** The mean points of each year, for a place and the most reviewed places in it. */
export function VintageChart({ id, name }: { id: string; name: string }) {
  const { data } = useOperation(ChartQuery, { id });
  const whole = data?.reviews.stats.groups.slice(0, mostYears) ?? [];
  if (whole.length < 2) return null;
  const years = whole.map((year) => year.name ?? "");
  return (
    <div className="vintage-chart">
      <Panel
        title="Vintage chart"
        hint="Mean points, in years with five reviews or more. A place's better years are greener."
      >
        <Table label="Vintage chart" columns={["Place", ...years]}>
          <tr>
            <th scope="row">{name}</th>
            <Cells years={years} groups={whole} />
          </tr>
          {data?.reviewStats
            .filter(({ groups }) => groups.length > 1)
            .map(({ name: part, node, groups }) => (
              <tr key={node?.id}>
                <th scope="row">
                  <Link href={toPage(node?.id ?? "")}>{part}</Link>
                </th>
                <Cells years={years} groups={groups} />
              </tr>
            ))}
        </Table>
      </Panel>
    </div>
  );
}

function Cells({ years, groups }: { years: string[]; groups: Groups }) {
  const shown = years.map((year) => groups.find(({ name }) => name === year));
  const strength = scaleLinear(extent(shown.flatMap((group) => group?.meanPoints ?? [])), [0.1, 1]);
  return shown.map((group, place) => (
    <td
      key={years[place]}
      title={group && counted(group.count, "review")}
      style={{ "--strength": group?.meanPoints ? strength(group.meanPoints) : 0 } as CSSProperties}
    >
      {figure(group?.meanPoints, 1)}
    </td>
  ));
}
