import { useState } from "react";
import { graphql, type VariablesOf } from "../../api/graphql";
import { useAction } from "../../api/hooks";
import { useSignedIn } from "../../api/session";
import { KeyForm } from "../../parts/SignIn";
import { ActionProblem } from "../../parts/States";

const ImportFile = graphql(`
  mutation ImportFile($file: Upload!, $options: ImportOptions) { importFile(file: $file, options: $options) { id } }
`);

type Options = NonNullable<VariablesOf<typeof ImportFile>["options"]>;

export function Upload() {
  const upload = useAction(ImportFile);
  const signedIn = useSignedIn();
  const [waiting, setWaiting] = useState<File | null>(null);
  const [dragging, setDragging] = useState(false);
  const [options, setOptions] = useState<Options>({});
  const set = (change: Options) => setOptions({ ...options, ...change });

  function send(file: File) {
    setWaiting(null);
    upload.mutate({ file, options });
  }

  return (
    <div className="stack tight">
      <label className="drop" data-dragging={dragging}>
        <span className="title">
          {upload.isPending ? `Sending ${upload.variables.file.name}…` : "Drop a file of reviews here, or choose one"}
        </span>
        <span className="hint">CSV, Excel, JSON, Parquet or saved pages, compressed or not. Repeats are merged.</span>
        <input
          type="file"
          disabled={upload.isPending}
          onDragEnter={() => setDragging(true)}
          onDragLeave={() => setDragging(false)}
          onDrop={() => setDragging(false)}
          onChange={({ target }) => {
            const file = target.files?.[0];
            // Without a key, a large file would be sent only to be refused.
            if (file) (signedIn ? send : setWaiting)(file);
            target.value = "";
          }}
        />
      </label>
      <details>
        <summary className="hint">Options, for what a file leaves open</summary>
        <div className="options">
          <label className="field">
            Date order
            <select
              onChange={({ target: { value } }) =>
                set({ dateOrder: value === "MDY" || value === "DMY" ? value : null })
              }
            >
              <option value="">As found</option>
              <option value="DMY">Day, month, year</option>
              <option value="MDY">Month, day, year</option>
            </select>
          </label>
          <label className="field">
            Decimal mark
            <select onChange={({ target }) => set({ decimal: target.value || null })}>
              <option value="">As found</option>
              <option value=".">Point</option>
              <option value=",">Comma</option>
            </select>
          </label>
          <label className="field">
            Top score
            <input
              type="number"
              min={1}
              placeholder="100"
              onChange={({ target }) => set({ scale: target.valueAsNumber || null })}
            />
          </label>
          <label className="field">
            Currency
            <input placeholder="USD" onChange={({ target }) => set({ currency: target.value || null })} />
          </label>
          <label className="field">
            Encoding
            <input placeholder="UTF-8" onChange={({ target }) => set({ encoding: target.value || null })} />
          </label>
          <label className="field">
            Columns
            <input
              placeholder="text=Notes; title=Wine"
              onChange={({ target }) => set({ map: readColumns(target.value) })}
            />
          </label>
        </div>
      </details>
      {waiting && (
        <div className="problem locked stack tight">
          <strong role="alert">Importing {waiting.name} needs a key.</strong>
          <KeyForm onSignedIn={() => send(waiting)} />
        </div>
      )}
      <ActionProblem action={upload} />
      {upload.isSuccess && (
        <p role="status">{upload.variables.file.name} has arrived. Its job shows how the import goes.</p>
      )}
    </div>
  );
}

function readColumns(text: string) {
  return [...text.matchAll(/([^=;]+)=([^;]*)/g)].map(([, field = "", column = ""]) => ({
    field: field.trim(),
    column: column.trim(),
  }));
}
