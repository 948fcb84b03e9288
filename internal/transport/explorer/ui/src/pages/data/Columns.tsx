import { type FragmentOf, graphql } from "../../api/graphql";
import { optionNames } from "./flags";
import type { Setting } from "./Options";

export const ColumnFields = graphql(`fragment ColumnFields on FilePreview { fields columns { name field isUsed } }`);

/** What each column is read as, to be changed. */
export function Columns({
  preview: { columns, fields },
  options,
  set,
}: { preview: FragmentOf<typeof ColumnFields> } & Setting) {
  function read(column: string, before: string | null, field: string) {
    const map = new Map(options.map?.map((each) => [each.field, each.column]));
    if (before) map.set(before, "");
    if (field) map.set(field, column);
    set({ map: [...map].map(([name, from]) => ({ field: name, column: from })) });
  }
  if (columns.length === 0) return null;
  return (
    <fieldset name="columns">
      <legend className="label">{optionNames.map}</legend>
      <div className="options">
        {[...columns.entries()].map(([place, { name, field, isUsed }]) => (
          <label key={place} className="field">
            {name || `Column ${place + 1}`}
            <select
              name={name}
              value={field ?? ""}
              disabled={!name}
              onChange={({ target }) => read(name, field, target.value)}
            >
              <option value="">{isUsed && !field ? "As found" : "Not used"}</option>
              {fields.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </select>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
