import { useMutation } from "@tanstack/react-query";
import { requestFile } from "../../api/client";
import { Copy } from "../../parts/Copy";
import { ActionProblem } from "../../parts/States";

export type Statement = { statement: string; parameters: unknown };

const formats = { csv: "CSV", jsonl: "JSON Lines" };

function save(file: Blob, name: string) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Runs a statement again for all its rows, to save or to copy. */
export function Download({ statement }: { statement: Statement }) {
  const rows = (format: string) => requestFile("/cypher", { ...statement, format });
  const download = useMutation({ mutationFn: async (format: string) => save(await rows(format), `result.${format}`) });
  return (
    <>
      <div className="row">
        {Object.entries(formats).map(([format, name]) => (
          <button key={format} type="button" disabled={download.isPending} onClick={() => download.mutate(format)}>
            Download {name}
          </button>
        ))}
        <Copy label="Copy as CSV" text={async () => (await rows("csv")).text()} />
      </div>
      <ActionProblem action={download} />
    </>
  );
}
