import { graphql } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { spelt } from "../../format";
import { type ChoiceName, filterChoices, readBand } from "./choices";

const Names = graphql(`query Names($ids: [ID!]!) { nodes(ids: $ids) { id ... on Term { name } } }`);

const isId = (value: string) => /^[a-z]+_[0-9a-f]{16}$/.test(value);

function describe(name: ChoiceName, value: string): string {
  const { gte, lt } = readBand(value);
  if (name === "price") return lt ? `$${gte ?? 0}–$${lt}` : `$${gte ?? 0} and up`;
  if (name === "points") return lt ? `${gte ?? 0}–${lt - 1} points` : `${gte ?? 0} points and up`;
  return name === "style" ? spelt(value) : value;
}

/** The filters in force, each as a button that lifts it. */
export function Chosen({
  choices,
  toggle,
}: {
  choices: URLSearchParams;
  toggle: (name: string, value: string) => void;
}) {
  const chosen = filterChoices.flatMap((name) => choices.getAll(name).map((value) => ({ name, value })));
  const ids = chosen.map(({ value }) => value).filter(isId);
  const { data } = useOperation(Names, { ids }, { enabled: ids.length > 0 });
  if (chosen.length === 0) return null;
  return (
    <ul className="chips chosen">
      {chosen.map(({ name, value }) => {
        const node = data?.nodes.find((each) => each?.id === value);
        const label = node && "name" in node ? node.name : isId(value) ? spelt(name) : describe(name, value);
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
