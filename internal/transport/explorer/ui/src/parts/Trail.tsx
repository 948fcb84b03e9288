import { Fragment } from "react";
import { Link } from "wouter";
import { toPage } from "../routes";

type Props = { terms: ({ id: string; name: string } | null)[]; between: string };

/** Links to terms, in a line. */
export function Trail({ terms, between }: Props) {
  return terms
    .filter((term) => term !== null)
    .map(({ id, name }, place) => (
      <Fragment key={id}>
        {place > 0 && between}
        <Link href={toPage(id)}>{name}</Link>
      </Fragment>
    ));
}
