import "./Wheel.css";
import { type HierarchyRectangularNode, hierarchy, partition } from "d3-hierarchy";
import { arc } from "d3-shape";
import { useRef, useState } from "react";
import { type FragmentOf, graphql } from "../api/graphql";
import { counted, figure, percent } from "../format";
import { Empty } from "../parts/States";
import { categoryTint, wheelOrder } from "../tints";
import { pressable } from "./pressable";
import { Wrapped } from "./Wrapped";

export const WheelFields = graphql(`
  fragment WheelFields on WineConnection {
    totalCount
    wheel: facets {
      category(first: 40) { name count }
      subcategory(first: 100) { name count node { __typename ... on Subcategory { category { name } } } }
      descriptor(first: 400) { name count node { __typename ... on Descriptor { subcategory { name } } } }
    }
  }
`);

type Wines = FragmentOf<typeof WheelFields>;
type Slice = { name: string; count: number; children?: Slice[] };
type Placed = HierarchyRectangularNode<Slice>;

/** The radii of the hub, the inner ring and the outer ring. */
const radii = [46, 122, 210];
const mostDescriptors = 42;

/** Categories with their subcategories or, within one category, subcategories with their descriptors. */
function slices({ wheel }: Wines, opened: string | null): Slice[] {
  const subcategoriesOf = (name: string) =>
    wheel.subcategory.filter(({ node }) => node?.__typename === "Subcategory" && node.category?.name === name);
  if (opened === null)
    return wheel.category
      .toSorted((a, b) => wheelOrder(a.name) - wheelOrder(b.name))
      .map((each) => ({ ...each, children: subcategoriesOf(each.name) }));
  const inner = subcategoriesOf(opened);
  const parentOf = ({ node }: Wines["wheel"]["descriptor"][number]) =>
    inner.find(({ name }) => node?.__typename === "Descriptor" && node.subcategory?.name === name);
  const outer = wheel.descriptor.filter(parentOf).slice(0, mostDescriptors);
  return inner.map((each) => ({ ...each, children: outer.filter((child) => parentOf(child) === each) }));
}

function layOut(children: Slice[]): Placed[] {
  // Widths follow a root of the counts, so that the rarer flavours keep room for their names.
  const root = hierarchy<Slice>({ name: "", count: 0, children }).sum((slice) =>
    slice.children?.length ? 0 : Math.cbrt(slice.count),
  );
  return partition<Slice>()
    .size([2 * Math.PI, 1])(root)
    .descendants()
    .slice(1);
}

const outline = arc<Placed>()
  .startAngle(({ x0 }) => x0)
  .endAngle(({ x1 }) => x1)
  .innerRadius(({ depth }) => radii[depth - 1] ?? 0)
  .outerRadius(({ depth }) => radii[depth] ?? 0)
  .cornerRadius(4);

function Label({ slice: { x0, x1, depth, data } }: { slice: Placed }) {
  const middle = ((radii[depth - 1] ?? 0) + (radii[depth] ?? 0)) / 2;
  const room = (x1 - x0) * middle;
  if (room < 10) return null;
  const degrees = ((x0 + x1) * 90) / Math.PI;
  return (
    <text transform={`rotate(${degrees - 90}) translate(${middle}) rotate(${degrees < 180 ? 0 : 180})`}>
      <Wrapped text={data.name} width={depth === 1 ? 12 : 15} lines={room < 21 ? 1 : 2} />
    </text>
  );
}

/** The wine wheel of some wines. A category opens; anything finer is picked. */
export function Wheel({ wines, onPick }: { wines: Wines; onPick: (name: string) => void }) {
  const [asked, setAsked] = useState<string | null>(null);
  const [pointed, setPointed] = useState<Slice | null>(null);
  const hub = useRef<SVGGElement>(null);
  if (wines.wheel.category.length === 0) return <Empty title="No descriptors to draw" />;
  const opened = wines.wheel.category.find(({ name }) => name === asked) ?? null;
  const told = pointed ?? opened;

  function open(category: string | null) {
    setAsked(category);
    hub.current?.focus();
    setPointed(null);
  }

  return (
    <div className="wheel">
      <svg className="chart" viewBox="-212 -212 424 424" aria-label="Wine wheel">
        <g ref={hub} className="hub" {...pressable(() => open(null))}>
          <title>Show all categories</title>
          <circle r={(radii[0] ?? 0) - 3} />
          <text className="share" dy="0.2em">
            {told ? percent(told.count / wines.totalCount) : figure(wines.totalCount)}
          </text>
          <text y={21}>{pointed ? "of the wines" : opened ? "‹ back" : "wines"}</text>
        </g>
        {layOut(slices(wines, opened?.name ?? null)).map((slice) => {
          const { name, count } = slice.data;
          const branch = slice.depth === 1 ? slice : slice.parent;
          return (
            <g
              key={[opened?.name, slice.parent?.data.name, name].join()}
              className={slice.depth === 1 ? "slice inner" : "slice"}
              style={{
                ...categoryTint(opened?.name ?? branch?.data.name),
                "--turn": opened ? (branch?.x0 ?? 0) * 12 - 30 : 0,
              }}
              data-name={name}
              {...pressable(() => (!opened && slice.depth === 1 ? open(name) : onPick(name)))}
              onPointerEnter={() => setPointed(slice.data)}
              onPointerLeave={() => setPointed(null)}
            >
              <title>{`${name}, ${counted(count, "wine")}`}</title>
              <path d={outline(slice) ?? ""} />
              <Label slice={slice} />
            </g>
          );
        })}
      </svg>
      <p className="hint">
        {told
          ? `${told.name}: ${counted(told.count, "wine")}`
          : "Open a category, then pick a flavour to see its wines."}
      </p>
    </div>
  );
}
