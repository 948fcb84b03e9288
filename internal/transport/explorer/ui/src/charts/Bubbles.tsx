import { scaleLinear, scaleLog, scaleSqrt } from "d3-scale";
import { Link } from "wouter";
import { money } from "../format";
import { Axes, extent, type Scale } from "./Axes";

export type Bubble = { name: string; href: string; price: number; points: number; count: number };

/** A centre, with half the width and half the height. */
type Box = { x: number; y: number; across: number; up: number };

const overlap = (a: Box, b: Box) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.up + b.up;

/** The places above, beside and below a circle where its name could stand. */
function placesFor(name: string, { x, y, up: radius }: Box): Box[] {
  const [across, up] = [name.length * 3.2, 7];
  const [aside, over] = [radius + across + 3, radius + up + 1];
  return [{ y: y - over }, { x: x + aside }, { x: x - aside }, { y: y + over }].map((place) => ({
    x,
    y,
    across,
    up,
    ...place,
  }));
}

const priceTicks = [5, 10, 15, 20, 30, 50, 75, 100, 200, 500, 1000];

/** Points against price. Earlier bubbles have the first claim to room for their names. */
export function Bubbles({ bubbles }: { bubbles: Bubble[] }) {
  const [least, most] = extent(bubbles.map(({ price }) => price));
  const [lowest, highest] = extent(bubbles.map(({ points }) => points));
  const [cheap, dear] = [least * 0.88, most * 1.12];
  const size = scaleSqrt([0, Math.max(...bubbles.map(({ count }) => count))], [2, 14]);

  function draw(x: Scale, y: Scale) {
    const circles = bubbles.map((each) => ({
      ...each,
      x: x(each.price),
      y: y(each.points),
      across: size(each.count),
      up: size(each.count),
    }));
    const taken: Box[] = [...circles];
    const isFree = (box: Box) =>
      box.x - box.across > x(cheap) && box.x + box.across < x(dear) + 20 && !taken.some((other) => overlap(box, other));
    return circles.map((circle) => {
      const label = placesFor(circle.name, circle).find(isFree);
      if (label) taken.push(label);
      return (
        <Link key={circle.href} className="bubble" href={circle.href} tabIndex={-1}>
          <title>{circle.name}</title>
          <circle cx={circle.x} cy={circle.y} r={circle.up} />
          {label && (
            <text x={label.x} y={label.y} dy="0.35em" textAnchor="middle">
              {circle.name}
            </text>
          )}
        </Link>
      );
    });
  }

  const ticks = priceTicks.filter((tick) => tick >= cheap && tick <= dear);
  return (
    <Axes
      label="Mean points by median price"
      height={480}
      x={{ name: "Median price", scale: scaleLog().domain([cheap, dear]), ticks, format: money }}
      y={{ name: "Mean points", scale: scaleLinear().domain([lowest - 0.25, highest + 0.25]) }}
    >
      {draw}
    </Axes>
  );
}
