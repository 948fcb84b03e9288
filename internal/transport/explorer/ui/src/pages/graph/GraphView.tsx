import "./GraphView.css";
import { drag } from "d3-drag";
import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { useEffect, useRef, useState } from "react";
import { extent } from "../../charts/Axes";
import { pressable } from "../../charts/pressable";
import { Wrapped } from "../../charts/Wrapped";
import { spelt } from "../../format";
import { seriesTint } from "../../tints";
import { type Drawing, type GraphNode, useLayout } from "./layout";

const kinds = ["WINE", "REGION", "REVIEW", "DESCRIPTOR", "VARIETY", "WINERY", "TASTER"];
const tintOf = (kind: string) => seriesTint(kinds.includes(kind) ? kinds.indexOf(kind) : kinds.length);

const labelWidth = 16;

type Props = { drawing: Drawing; selected?: string; onPress: (node: GraphNode) => void };

/** Nodes and edges that can be pressed, dragged, panned and zoomed. */
export function GraphView({ drawing, selected, onPress }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const [view, setView] = useState(zoomIdentity);
  const [zoomer] = useState(() => zoom<SVGSVGElement, unknown>().scaleExtent([0.15, 4]));
  const { nodes, links, pull } = useLayout(drawing, svg);

  useEffect(() => {
    if (!svg.current) return;
    // A bare wheel is left to scroll the page.
    zoomer
      .filter((event) => (event.type === "wheel" ? event.ctrlKey : !event.button))
      .on("zoom", ({ transform }) => setView(transform));
    select(svg.current).call(zoomer);
  }, [zoomer]);

  useEffect(() => {
    if (!svg.current || nodes.length === 0) return;
    const { width, height } = svg.current.getBoundingClientRect();
    const [left, right] = extent(nodes.map(({ x = 0 }) => x));
    const [top, bottom] = extent(nodes.map(({ y = 0 }) => y));
    const fit = Math.min(width / (right - left + 130), height / (bottom - top + 100));
    const centred = zoomIdentity.translate(width / 2, height / 2).scale(Math.max(0.6, Math.min(1.15, fit)));
    zoomer.transform(select(svg.current), centred.translate(-(left + right) / 2, -(top + bottom) / 2 - 10));
  }, [nodes, zoomer]);

  const zoomBy = (factor: number) => svg.current && zoomer.scaleBy(select(svg.current), factor);

  return (
    <div className="graph">
      <svg ref={svg} aria-label="Graph">
        <g transform={view.toString()}>
          {links.map(({ source, target, type }) => {
            const near = selected === source.id || selected === target.id;
            return (
              <line
                key={[source.id, type, target.id].join()}
                className={near ? "near" : undefined}
                data-type={type}
                x1={source.x}
                y1={source.y}
                x2={target.x}
                y2={target.y}
              >
                <title>{`${source.label} ${type} ${target.label}`}</title>
              </line>
            );
          })}
          {nodes.map((node) => (
            <g
              key={node.id}
              ref={(element) => {
                if (element)
                  select(element).call(drag<SVGGElement, unknown>().on("drag", ({ x, y }) => pull(node, x, y)));
              }}
              className="node"
              style={tintOf(node.kind)}
              transform={`translate(${node.x} ${node.y})`}
              aria-current={node.id === selected}
              data-kind={node.kind}
              {...pressable(() => onPress(node))}
            >
              <title>{`${spelt(node.kind)}: ${node.label}`}</title>
              <circle r={node.radius} />
              <text y={node.radius + (node.label.length > labelWidth ? 15 : 10)}>
                <Wrapped text={node.label} width={labelWidth} lines={2} />
              </text>
            </g>
          ))}
        </g>
      </svg>
      <div className="row">
        <ul className="legend grow">
          {[...new Set(nodes.map(({ kind }) => kind))].map((kind) => (
            <li key={kind} style={tintOf(kind)}>
              {spelt(kind)}
            </li>
          ))}
        </ul>
        <button type="button" aria-label="Zoom out" onClick={() => zoomBy(1 / 1.3)}>
          −
        </button>
        <button type="button" aria-label="Zoom in" onClick={() => zoomBy(1.3)}>
          +
        </button>
      </div>
    </div>
  );
}
