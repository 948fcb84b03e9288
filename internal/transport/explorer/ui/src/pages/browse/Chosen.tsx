import { graphql } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { money, spelt } from "../../format";
import { bandOf, type ChoiceName, filterChoices, readBand, tasteChoices } from "./choices";
import type { Choosing, Counts } from "./Facets";

const Names = graphql(`query Names($ids: [ID!]!) { nodes(ids: $ids) { id ... on Term { name } } }`);

const isId = (value: string) => /^[a-z]+_[0-9a-f]{16}$/.test(value);

function describe(name: ChoiceName, value: string, facets?: Counts): string {
  const { gte, lt } = readBand(value);
  const scale = tasteChoices.find((each) => each === name);
  if (scale) return `${spelt(scale)}: ${facets?.[scale].find(({ filter }) => bandOf(filter) === value)?.name ?? value}`;
  if (name === "price") return lt ? `${money(gte ?? 0)}–${money(lt)}` : `${money(gte ?? 0)} and up`;
  if (name === "points") return lt ? `${gte ?? 0}–${lt - 1} points` : `${gte ?? 0} points and up`;
  return name === "style" ? spelt(value) : value;
}

/** The filters in force, each as a button that lifts it. */
export function Chosen({ facets, choices, toggle }: { facets?: Counts } & Choosing) {
  const chosen = filterChoices.flatMap((name) => choices.getAll(name).map((value) => ({ name, value })));
  const ids = chosen.map(({ value }) => value).filter(isId);
  const { data } = useOperation(Names, { ids }, { enabled: ids.length > 0 });
  if (chosen.length === 0) return null;
  return (
    <ul className="chips chosen">
      {chosen.map(({ name, value }) => {
        const node = data?.nodes.find((each) => each?.id === value);
        const label = node && "name" in node ? node.name : isId(value) ? spelt(name) : describe(name, value, facets);
        return (
          <li key={`${name}=${value}`}>
            <button
              className="chip tinted"
              type="button"
              aria-label={`Remove ${label}`}
              onClick={() => toggle(name, value)}
            >
              {label} ×
            </button>
          </li>
        );
      })}
    </ul>
  );
}
