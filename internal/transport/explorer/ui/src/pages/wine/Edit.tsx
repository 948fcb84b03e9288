import { useId, useState } from "react";
import { graphql, type VariablesOf } from "../../api/graphql";
import { useAction } from "../../api/hooks";
import { spelt } from "../../format";
import { factsOf, type WineFacts } from "../../parts/facts";
import { ActionProblem } from "../../parts/States";

const Update = graphql(`
  mutation UpdateWine($id: ID!, $wine: WineInput!) { updateWine(id: $id, wine: $wine) { curation { id } } }
`);

type Input = VariablesOf<typeof Update>["wine"];
type Draft = ReturnType<typeof draftOf>;

const styles = ["RED", "WHITE", "ROSE", "SPARKLING", "DESSERT", "FORTIFIED"] as const;

const patterns: Record<string, { pattern: string; title: string }> = {
  vintage: { pattern: "\\s*(\\d{4}|[Nn][Vv])\\s*", title: "A year, or NV" },
  alcohol: { pattern: "\\s*\\d+([.,]\\d+)?\\s*", title: "Percent by volume, such as 13.5" },
};

const draftOf = (wine: WineFacts) => ({ title: wine.title, ...factsOf(wine) });

/** Only what was changed is sent, so that the rest still follows its sources. */
function changes(before: Draft, after: Draft): Input {
  const text = (value: string) => value.trim() || null;
  const list = (value: string) => (text(value) ? value.split(",").flatMap((name) => text(name) ?? []) : null);
  const place = { country: text(after.country), regions: list(after.region) };
  const inputs: Record<keyof Draft, Input> = {
    title: { title: text(after.title) },
    winery: { winery: text(after.winery) },
    designation: { designation: text(after.designation) },
    vintage: /nv/i.test(after.vintage) ? { nonVintage: true } : { vintage: Number(after.vintage) || null },
    varieties: { varieties: list(after.varieties) },
    country: place,
    region: place,
    style: { style: styles.find((style) => style === after.style) ?? null },
    alcohol: { alcohol: text(after.alcohol) ? Number(after.alcohol.replace(",", ".")) : null },
  };
  const changed = (Object.keys(inputs) as (keyof Draft)[]).filter((name) => before[name] !== after[name]);
  return Object.assign({}, ...changed.map((name) => inputs[name]));
}

export function Edit({ wine, onClose }: { wine: WineFacts; onClose: () => void }) {
  const form = useId();
  const [before] = useState(draftOf(wine));
  const [draft, setDraft] = useState(before);
  const update = useAction(Update);
  const input = changes(before, draft);
  const save = (variables: VariablesOf<typeof Update>) => update.mutate(variables, { onSuccess: onClose });
  return (
    <>
      <form
        id={form}
        className="stack tight"
        onSubmit={(event) => {
          event.preventDefault();
          save({ id: wine.id, wine: input });
        }}
      >
        {Object.entries(draft).map(([name, value]) => {
          const control = {
            id: `${form}-${name}`,
            name,
            value,
            onChange: ({ target }: { target: { value: string } }) => setDraft({ ...draft, [name]: target.value }),
          };
          return (
            <label key={name} className="field" htmlFor={control.id}>
              {spelt(name)}
              {name === "style" ? (
                <select {...control}>
                  <option value="">As its sources say</option>
                  {styles.map((style) => (
                    <option key={style} value={style}>
                      {spelt(style)}
                    </option>
                  ))}
                </select>
              ) : (
                <input {...control} {...patterns[name]} />
              )}
            </label>
          );
        })}
        <p className="hint">
          Commas separate grapes, and places from the widest. An emptied fact goes back to what its sources say.
        </p>
        <div className="row">
          <button className="primary" type="submit" disabled={update.isPending || Object.keys(input).length === 0}>
            Save
          </button>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </form>
      <ActionProblem action={{ ...update, mutate: save }} />
    </>
  );
}
