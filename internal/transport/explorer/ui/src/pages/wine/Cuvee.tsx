import { Link } from "wouter";
import { type FragmentOf, graphql } from "../../api/graphql";
import { Lines } from "../../charts/Lines";
import { figure } from "../../format";
import { Panel } from "../../parts/Panel";
import { toPage } from "../../routes";

export const CuveeFields = graphql(`
  fragment CuveeFields on Cuvee { name wines(first: 100) { nodes { id vintage consensus { points } } } }
`);

/** One wine over the years. */
export function Cuvee({ cuvee: { name, wines }, current }: { cuvee: FragmentOf<typeof CuveeFields>; current: string }) {
  if (wines.nodes.length < 2) return null;
  const points = wines.nodes
    .flatMap(({ vintage, consensus }) => (vintage && consensus ? [[vintage, consensus.points] as const] : []))
    .toSorted(([a], [b]) => a - b);
  return (
    <Panel title="Its vintages" hint={`${name}, on the scale of the average critic.`}>
      {points.length > 1 && <Lines xName="Vintage" yName="Points" series={[{ name, points }]} />}
      <ul className="chips cuvee">
        {wines.nodes.map(({ id, vintage, consensus }) => (
          <li key={id}>
            <Link
              className={id === current ? "chip tinted" : "chip"}
              aria-current={id === current && "page"}
              href={toPage(id)}
            >
              {vintage ?? "NV"}
              {consensus && ` · ${figure(consensus.points)}`}
            </Link>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
