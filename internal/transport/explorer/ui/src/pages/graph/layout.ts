import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";
import { type RefObject, useEffect, useReducer, useRef, useState } from "react";

export type GraphNode = { id: string; kind: string; label: string };
export type GraphEdge = { from: string; to: string; type: string };
export type Drawing = { nodes: GraphNode[]; edges: GraphEdge[] };

type Placed = GraphNode & SimulationNodeDatum & { radius: number };
type Layout = { nodes: Placed[]; links: { source: Placed; target: Placed; type: string }[] };

/** Drawings as one, with each node and edge once. */
export function merged(drawings: Drawing[]): Drawing {
  const nodes = new Map(drawings.flatMap((each) => each.nodes).map((node) => [node.id, node]));
  const edges = new Map(
    drawings.flatMap((each) => each.edges).map((edge) => [[edge.from, edge.type, edge.to].join(), edge]),
  );
  return {
    nodes: [...nodes.values()],
    edges: [...edges.values()].filter(({ from, to }) => nodes.has(from) && nodes.has(to)),
  };
}

/** Nodes start from where they were, and a new one from beside its neighbour. */
function layOut({ nodes, edges }: Drawing, before: Placed[], aspect: number): Layout {
  const old = new Map(before.map((node) => [node.id, node]));
  const placed = new Map<string, Placed>();
  for (const [index, node] of nodes.entries()) {
    const neighbours = edges.flatMap(({ from, to }) => (from === node.id ? [to] : to === node.id ? [from] : []));
    const own = old.get(node.id);
    const beside = neighbours.map((id) => old.get(id)).find(Boolean);
    const start = own ?? (beside && { x: (beside.x ?? 0) + Math.cos(index), y: (beside.y ?? 0) + Math.sin(index) });
    placed.set(node.id, { ...start, ...node, radius: Math.min(20, 6 + 2.2 * Math.sqrt(neighbours.length)) });
  }
  const links = edges.flatMap(({ from, to, type }) => {
    const [source, target] = [placed.get(from), placed.get(to)];
    return source && target ? [{ source, target, type }] : [];
  });
  const all = [...placed.values()];
  forceSimulation(all)
    .force("link", forceLink(links).distance(85))
    .force("charge", forceManyBody().strength(-320))
    .force("room", forceCollide<Placed>(({ label }) => (label.length > 11 ? 47 : 32)).iterations(2))
    .force("x", forceX().strength(0.075 / aspect))
    .force("y", forceY().strength(0.075 * aspect))
    .stop()
    .tick(220);
  return { nodes: all, links };
}

/** Lays a drawing out at once, so that nothing moves under the pointer. `pull` puts a node elsewhere for good. */
export function useLayout(drawing: Drawing, frame: RefObject<Element | null>) {
  const [layout, setLayout] = useState<Layout>({ nodes: [], links: [] });
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const last = useRef(layout);
  useEffect(() => {
    const { width = 1, height = 1 } = frame.current?.getBoundingClientRect() ?? {};
    last.current = layOut(drawing, last.current.nodes, (width / height) ** 0.75);
    setLayout(last.current);
  }, [drawing, frame]);
  function pull(node: Placed, x: number, y: number) {
    Object.assign(node, { x, y, fx: x, fy: y });
    redraw();
  }
  return { ...layout, pull };
}
