import "./charts.css";
import type { ScaleContinuousNumeric } from "d3-scale";
import { type ReactNode, useState } from "react";

export type Scale = ScaleContinuousNumeric<number, number>;

type Axis = { name: string; scale: Scale; ticks?: number[]; format?: (tick: number) => string };

type Props = { label: string; height: number; x: Axis; y: Axis; children: (x: Scale, y: Scale) => ReactNode };

const margin = { top: 26, right: 24, bottom: 40, left: 42 };

/** A chart's frame. It takes the width that there is, so that its type is the same size on a phone. */
export function Axes({ label, height, x, y, children }: Props) {
  const [width, setWidth] = useState(320);
  function measure(element: HTMLDivElement) {
    const observer = new ResizeObserver(() => element.clientWidth > 0 && setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }
  const across = x.scale.copy().range([margin.left, width - margin.right]);
  const up = y.scale.copy().range([height - margin.bottom, margin.top]);
  return (
    <div ref={measure}>
      <svg className="chart" viewBox={`0 0 ${width} ${height}`} aria-label={label}>
        {(y.ticks ?? up.ticks(5)).map((tick) => (
          <g key={tick} transform={`translate(0 ${up(tick)})`}>
            <line className="grid" x1={margin.left} x2={width - margin.right} />
            <text x={margin.left - 8} dy="0.35em" textAnchor="end">
              {y.format?.(tick) ?? tick}
            </text>
          </g>
        ))}
        {(x.ticks ?? across.ticks(width / 80).filter(Number.isInteger)).map((tick) => (
          <text key={tick} x={across(tick)} y={height - margin.bottom + 18} textAnchor="middle">
            {x.format?.(tick) ?? tick}
          </text>
        ))}
        <text y={12}>{y.name}</text>
        <text x={width - margin.right} y={height - 4} textAnchor="end">
          {x.name}
        </text>
        {children(across, up)}
      </svg>
    </div>
  );
}

export const extent = (values: number[]) => [Math.min(...values), Math.max(...values)] as const;
