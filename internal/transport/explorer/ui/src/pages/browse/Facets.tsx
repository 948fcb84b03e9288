import { useState } from "react";
import { type FragmentOf, graphql } from "../../api/graphql";
import { figure, spelt } from "../../format";
import { bandOf, type ChoiceName } from "./choices";

/** With `$widen`, a facet ignores what is ticked in it, so that its other values stay on show. */
export const FacetFields = graphql(`
  fragment FacetFields on WineConnection {
    facets {
      style(excludeOwnFilter: $widen) { name count }
      country(first: 30, excludeOwnFilter: $widen) { name count }
      region(first: 30, excludeOwnFilter: $widen) { name count }
      variety(first: 30, excludeOwnFilter: $widen) { name count }
      priceBand(excludeOwnFilter: $widen) { name count filter }
      pointsBand(excludeOwnFilter: $widen) { name count filter }
      food(first: 30, excludeOwnFilter: $widen) { name count }
      taster(first: 30, excludeOwnFilter: $widen) { name count }
    }
  }
`);

type Option = { name: string; count: number; value?: string };

type Choosing = { choices: URLSearchParams; toggle: (name: ChoiceName, value: string) => void };

export function Facets({ facets, ...choosing }: FragmentOf<typeof FacetFields> & Choosing) {
  const [open] = useState(() => matchMedia("(width >= 56rem)").matches);
  const styles = facets.style.map((style) => ({ ...style, name: spelt(style.name), value: style.name }));
  const bands = (all: typeof facets.priceBand) => all.map((band) => ({ ...band, value: bandOf(band.filter) }));
  return (
    <details className="facets" open={open}>
      <summary>Filters</summary>
      <div className="groups">
        <Group name="style" options={styles} fewest={6} {...choosing} />
        <Group name="country" options={facets.country} {...choosing} />
        <Group name="variety" options={facets.variety} {...choosing} />
        <Group name="region" options={facets.region} {...choosing} />
        <Group name="price" options={bands(facets.priceBand)} fewest={10} {...choosing} />
        <Group name="points" options={bands(facets.pointsBand)} fewest={10} {...choosing} />
        <Group name="food" options={facets.food} {...choosing} />
        <Group name="taster" options={facets.taster} {...choosing} />
      </div>
    </details>
  );
}

type GroupProps = Choosing & { name: ChoiceName; options: Option[]; fewest?: number };

function Group({ name, options, fewest = 5, choices, toggle }: GroupProps) {
  const [all, setAll] = useState(false);
  if (options.length === 0) return null;
  const chosen = (option: Option) => choices.has(name, option.value ?? option.name);
  return (
    <fieldset name={name}>
      <legend className="label">{name}</legend>
      {options
        .filter((option, place) => all || place < fewest || chosen(option))
        .map((option) => (
          <label key={option.name}>
            <input
              type="checkbox"
              checked={chosen(option)}
              onChange={() => toggle(name, option.value ?? option.name)}
            />
            <span>{option.name}</span>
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
