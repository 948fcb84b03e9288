import { type FragmentOf, graphql } from "../../api/graphql";
import { figure, spelt } from "../../format";
import { useStored } from "../../stored";
import { bandOf, type ChoiceName, tasteChoices } from "./choices";

/** A facet ignores what is ticked in it, so that its other values stay on show. */
export const FacetFields = graphql(`
  fragment FacetFields on WineConnection {
    facets {
      style(excludeOwnFilter: true) { name count }
      country(first: 30, excludeOwnFilter: true) { name count node { id } }
      region(first: 30, excludeOwnFilter: true) { name count node { id } }
      variety(first: 30, excludeOwnFilter: true) { name count node { id } }
      price: priceBand(excludeOwnFilter: true) { name count filter }
      points: pointsBand(excludeOwnFilter: true) { name count filter }
      sweetness(excludeOwnFilter: true) { name count filter }
      body(excludeOwnFilter: true) { name count filter }
      tannin(excludeOwnFilter: true) { name count filter }
      acidity(excludeOwnFilter: true) { name count filter }
      oak(excludeOwnFilter: true) { name count filter }
      food(first: 30, excludeOwnFilter: true) { name count node { id } }
      taster(first: 30, excludeOwnFilter: true) { name count node { id } }
    }
  }
`);

export type Counts = FragmentOf<typeof FacetFields>["facets"];

type Option = { name: string; count: number; filter?: unknown; node?: { id: string } | null };

export type Choosing = { choices: URLSearchParams; toggle: (name: ChoiceName, value: string) => void };

const groups = ["style", "country", "variety", "region", "price", "points", ...tasteChoices, "food", "taster"] as const;

export function Facets({ facets, ...choosing }: { facets?: Counts } & Choosing) {
  const isWide = matchMedia("(width >= 56rem)").matches;
  const [open, setOpen] = useStored("filters", false);
  return (
    <details className="facets" open={open || isWide} onToggle={(event) => isWide || setOpen(event.currentTarget.open)}>
      <summary>Filters</summary>
      <div className="groups">
        {groups.map((name) => (
          <Group key={name} name={name} options={facets?.[name] ?? []} {...choosing} />
        ))}
      </div>
    </details>
  );
}

const choiceOf = ({ name, filter }: Option) => (filter ? bandOf(filter) : name);

function Group({ name, options, choices, toggle }: Choosing & { name: ChoiceName; options: Option[] }) {
  const [all, setAll] = useStored(`filters.${name}`, false);
  if (options.length === 0) return null;
  const fewest = options.some(({ node }) => node) ? 5 : options.length;
  // The address may give an ID, or a name in another case.
  const chosen = (option: Option) =>
    choices
      .getAll(name)
      .find(
        (value) => value === option.node?.id || !value.localeCompare(choiceOf(option), "en", { sensitivity: "base" }),
      );
  return (
    <fieldset name={name}>
      <legend className="label">{name}</legend>
      {options
        .filter((option, place) => all || place < fewest || chosen(option))
        .map((option) => (
          <label key={option.name}>
            <input
              type="checkbox"
              checked={chosen(option) !== undefined}
              onChange={() => toggle(name, chosen(option) ?? choiceOf(option))}
            />
            <span>{name === "style" ? spelt(option.name) : option.name}</span>
            <span className="hint">{figure(option.count)}</span>
          </label>
        ))}
      {options.length > fewest && (
        <button className="plain hint" type="button" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? "Fewer" : "More"}
        </button>
      )}
    </fieldset>
  );
}
