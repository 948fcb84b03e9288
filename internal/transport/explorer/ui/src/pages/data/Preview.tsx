import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useId, useState } from "react";
import { request } from "../../api/client";
import { graphql } from "../../api/graphql";
import { useAction } from "../../api/hooks";
import { capitalised, spelt } from "../../format";
import { Table } from "../../parts/Panel";
import { ActionProblem, Loaded } from "../../parts/States";
import { useSettled } from "../../settled";
import { ColumnFields, Columns } from "./Columns";
import { withoutFlags } from "./flags";
import { Cancel, FollowedJob } from "./Job";
import { type ImportOptions, Options } from "./Options";

const PreviewFile = graphql(
  `mutation PreviewFile($file: Upload!, $options: ImportOptions) {
    previewFile(file: $file, options: $options) { ...ColumnFields header rows problem }
  }`,
  [ColumnFields],
);

const ImportFile = graphql(`
  mutation ImportFile($file: Upload!, $options: ImportOptions) { importFile(file: $file, options: $options) { id } }
`);

/** Reads the start of a file, and queues a dry run of all of it. */
async function inspect(file: File, options: ImportOptions, signal: AbortSignal) {
  const preview = (await request(PreviewFile, { file, options }, { signal })).previewFile;
  if (preview.problem) return { preview };
  const dryRun = await request(ImportFile, { file, options: { ...options, dryRun: true } }, { signal });
  return { preview, dryRun: dryRun.importFile.id };
}

type Props = { file: File; onQueued: (job: string) => void; onClose: () => void };

/** How a file would be read, and what it would change, before anything is written. */
export function Preview({ file, onQueued, onClose }: Props) {
  const [options, setOptions] = useState<ImportOptions>({});
  const settled = useSettled(options, 400);
  const setting = { options, set: (change: ImportOptions) => setOptions({ ...options, ...change }) };
  const result = useQuery({
    queryKey: ["preview", useId(), settled],
    queryFn: ({ signal }) => inspect(file, settled, signal),
    placeholderData: keepPreviousData,
    // Reading it again would send the file again.
    staleTime: "static",
    gcTime: 0,
  });
  const upload = useAction(ImportFile);
  const send = () => upload.mutate({ file, options }, { onSuccess: ({ importFile }) => onQueued(importFile.id) });
  const isCurrent = options === settled && !result.isPlaceholderData;
  return (
    <section className="preview card stack" aria-label="Preview">
      <div className="row">
        <h2 className="grow">{file.name}</h2>
        <button
          className="primary"
          type="button"
          disabled={!isCurrent || !result.data?.dryRun || upload.isPending}
          onClick={send}
        >
          Import
        </button>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
      </div>
      <ActionProblem action={{ ...upload, mutate: send }} />
      <Loaded result={result}>
        {({ preview, dryRun }) => (
          <>
            {dryRun && <DryRun key={dryRun} id={dryRun} />}
            {preview.problem && (
              <p className="problem" role="alert">
                {capitalised(withoutFlags(preview.problem))}
              </p>
            )}
            <Rows {...preview} />
            <Columns preview={preview} {...setting} />
          </>
        )}
      </Loaded>
      <Options {...setting} />
    </section>
  );
}

function DryRun({ id }: { id: string }) {
  // One that nobody waits for would hold up the next. If it has ended, there is nothing to cancel.
  useEffect(() => () => void request(Cancel, { id }).catch(() => {}), [id]);
  return <FollowedJob id={id} name="What it would change" />;
}

function Rows({ header, rows }: { header: string[]; rows: string[][] }) {
  const filled = [...header.entries()].filter(([place, name]) => name !== "origins" && rows.some((row) => row[place]));
  if (rows.length === 0) return null;
  return (
    <Table label="The first rows" columns={filled.map(([, name]) => spelt(name))}>
      {[...rows.entries()].map(([line, row]) => (
        <tr key={line}>
          {filled.map(([place, name]) => (
            <td key={name}>{row[place]}</td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
