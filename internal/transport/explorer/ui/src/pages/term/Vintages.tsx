import { graphql, type ReviewFilter } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { Lines } from "../../charts/Lines";
import { Panel } from "../../parts/Panel";
import { Empty, Loaded } from "../../parts/States";

const VintagesQuery = graphql(`
  query Vintages($filter: ReviewFilter) {
    reviewStats(filter: $filter, groupBy: VINTAGE, orderBy: { field: NAME }, first: 200) { name count meanPoints }
  }
`);

/** A vintage with less of the reviews than this has too few for its mean to say much. */
const leastShare = 0.01;

export function Vintages({ filter }: { filter: ReviewFilter }) {
  return (
    <Panel title="Vintages" hint="Those with at least one review in 100.">
      <Loaded result={useOperation(VintagesQuery, { filter })}>
        {({ reviewStats }) => {
          const fewest = leastShare * reviewStats.reduce((sum, { count }) => sum + count, 0);
          const points = reviewStats.flatMap(({ name, count, meanPoints }) =>
            meanPoints !== null && count >= fewest ? [[Number(name), meanPoints] as const] : [],
          );
          if (points.length < 2) return <Empty title="Too few vintages to compare" />;
          return <Lines xName="Vintage" yName="Mean points" series={[{ name: "Mean points", points }]} />;
        }}
      </Loaded>
    </Panel>
  );
}
