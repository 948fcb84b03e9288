import type { graphql } from "../../api/graphql";
import { optionNames } from "./flags";

export type ImportOptions = ReturnType<typeof graphql.scalar<"ImportOptions">>;

export type Setting = { options: ImportOptions; set: (change: ImportOptions) => void };

/** What a file may leave open. */
export function Options({ options, set }: Setting) {
  const text = (name: "currency" | "encoding" | "publication" | "seller", placeholder: string) => (
    <label className="field">
      {optionNames[name]}
      <input
        name={name}
        placeholder={placeholder}
        onChange={({ target }) => set({ [name]: target.value.trim() || null })}
      />
    </label>
  );
  const tick = (name: "sync" | "withdrawMost" | "restoreDeleted", label: string) => (
    <label className="tick">
      <input
        type="checkbox"
        checked={options[name] ?? false}
        onChange={({ target }) => set({ [name]: target.checked })}
      />{" "}
      {label}
    </label>
  );
  return (
    <div className="options">
      <label className="field">
        {optionNames["date-order"]}
        <select
          name="dateOrder"
          onChange={({ target: { value } }) => set({ dateOrder: value === "MDY" || value === "DMY" ? value : null })}
        >
          <option value="">As found</option>
          <option value="DMY">Day, month, year</option>
          <option value="MDY">Month, day, year</option>
        </select>
      </label>
      <label className="field">
        {optionNames.decimal}
        <select onChange={({ target }) => set({ decimal: target.value || null })}>
          <option value="">As found</option>
          <option value=".">Point</option>
          <option value=",">Comma</option>
        </select>
      </label>
      <label className="field">
        {optionNames.scale}
        <input
          name="scale"
          type="number"
          min={1}
          placeholder="As found"
          onChange={({ target }) => set({ scale: target.valueAsNumber || null })}
        />
      </label>
      {text("currency", "The graph's")}
      {text("encoding", "UTF-8")}
      {text("publication", "For reviews that name none")}
      {text("seller", "If the file is a shop's feed")}
      {tick("restoreDeleted", optionNames["restore-deleted"])}
      {(options.seller || options.sync) && tick("sync", optionNames.sync)}
      {(options.sync || options.withdrawMost) && tick("withdrawMost", optionNames["withdraw-most"])}
    </div>
  );
}
