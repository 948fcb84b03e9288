// Neo4j's values, as the `cypher` field spells them in JSON.
import { isExactNumber } from "./exact";
import { type Drawing, merged } from "./layout";

type Node = { elementId: string; labels: string[]; properties: Record<string, unknown> };
type Relationship = { elementId: string; type: string; start: string; end: string };

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const isRelationship = (value: unknown): value is Relationship =>
  isObject(value) && "elementId" in value && "start" in value;

export const isNode = (value: unknown): value is Node =>
  isObject(value) &&
  "elementId" in value &&
  "labels" in value &&
  Array.isArray(value.labels) &&
  "properties" in value &&
  isObject(value.properties);

export function labelOf({ labels, properties: { title, name, text } }: Node): string {
  return String(title ?? name ?? text ?? labels.join(":"));
}

/** Every node in the rows, at any depth. */
export function nodesIn(value: unknown): Node[] {
  return isNode(value) ? [value] : isObject(value) ? Object.values(value).flatMap(nodesIn) : [];
}

function relationshipsIn(value: unknown): Relationship[] {
  return isRelationship(value) ? [value] : isObject(value) ? Object.values(value).flatMap(relationshipsIn) : [];
}

export function drawingOf(rows: unknown): Drawing {
  const nodes = nodesIn(rows).map((node) => ({
    id: node.elementId,
    kind: (node.labels[0] ?? "node").toUpperCase(),
    label: labelOf(node),
  }));
  const edges = relationshipsIn(rows).map(({ start, end, type }) => ({ from: start, to: end, type }));
  return merged([{ nodes, edges }]);
}

/** A value in a line of text. */
export function inWords(value: unknown): string {
  if (isExactNumber(value)) return value.rawJSON;
  if (isNode(value)) return labelOf(value);
  if (isRelationship(value)) return value.type;
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (!isObject(value)) return String(value);
  if ("nodes" in value && "relationships" in value) return nodesIn(value.nodes).map(labelOf).join(" — ");
  return `{${Object.entries(value)
    .map(([name, each]) => `${name}: ${inWords(each)}`)
    .join(", ")}}`;
}
