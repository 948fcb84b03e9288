import "./WineList.css";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { type FragmentOf, graphql } from "../api/graphql";
import { figure, money, spelt } from "../format";
import { toPage } from "../routes";

export const WineFields = graphql(`
  fragment WineFields on Wine {
    id
    title
    style
    points
    price
    varieties { id name }
    region { path { id name } }
  }
`);

type Wine = FragmentOf<typeof WineFields>;

/** A glass seen from above, in the colour of the wine, with its points. */
export function Glass({ wine: { style, points } }: { wine: Wine }) {
  const label = `${style ? spelt(style) : "Wine"}, ${points === null ? "no" : figure(points)} points`;
  return (
    <span className="glass" data-style={style} role="img" aria-label={label} title={label}>
      {figure(points)}
    </span>
  );
}

/** One line of a wine list. It goes in a list of the class `wines`. */
export function WineItem({
  wine,
  price = wine.price,
  children,
}: {
  wine: Wine;
  price?: number | null;
  children?: ReactNode;
}) {
  const path = wine.region?.path ?? [];
  const place = path.filter((_, depth) => depth === 0 || depth === path.length - 1).reverse();
  const facts = [wine.varieties, place].map((terms) => terms.map(({ name }) => name).join(", "));
  return (
    <li className="wine">
      <Glass wine={wine} />
      <div className="stack tight">
        <div>
          <div className="line">
            <Link href={toPage(wine.id)}>{wine.title}</Link>
            {price !== null && <span className="price">{money(price)}</span>}
          </div>
          <p className="hint">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        {children}
      </div>
    </li>
  );
}
