import { scaleLinear } from "d3-scale";
import { curveMonotoneX, line } from "d3-shape";
import { figure } from "../format";
import { seriesTint } from "../tints";
import { Axes, extent } from "./Axes";
import { Legend } from "./Legend";

type Series = { name: string; points: (readonly [x: number, y: number])[] };

export function Lines({ xName, yName, series }: { xName: string; yName: string; series: Series[] }) {
  const all = series.flatMap(({ points }) => points);
  const across = scaleLinear().domain(extent(all.map(([x]) => x)));
  const up = scaleLinear().domain(extent(all.map(([, y]) => y)));
  return (
    <div className="stack tight">
      <Axes
        label={`${yName} by ${xName}`}
        height={250}
        x={{ name: xName, scale: across }}
        y={{ name: yName, scale: up.nice(5) }}
      >
        {(x, y) =>
          series.map(({ name, points }, place) => (
            <g key={name} style={seriesTint(place)}>
              <path className="curve" d={line().curve(curveMonotoneX)(points.map(([a, b]) => [x(a), y(b)])) ?? ""} />
              {points.map(([a, b]) => (
                <circle key={a} className="point" cx={x(a)} cy={y(b)} r={3}>
                  <title>{`${name}, ${a}: ${figure(b, 2)}`}</title>
                </circle>
              ))}
            </g>
          ))
        }
      </Axes>
      {series.length > 1 && <Legend names={series.map(({ name }) => name)} />}
    </div>
  );
}
