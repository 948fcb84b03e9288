import { type FragmentOf, graphql } from "../../api/graphql";
import { counted, figure } from "../../format";
import { Figures, Table } from "../../parts/Panel";
import { withoutFlags } from "./flags";

export const ReportFields = graphql(`
  fragment ReportFields on Import {
    rows
    added
    present
    updated
    repeated
    retired
    rejected
    skippedRows
    withdrawn
    warned
    unusedColumns
    skipped
    rejections { source line cause }
    warnings { source line cause }
    skips { source line cause }
    changes { source line title field from to }
  }
`);

type Account = FragmentOf<typeof ReportFields>;

/** What became of each row of a file, or would. */
export function Report({ account }: { account: Account }) {
  const { rows, added, present, updated, repeated, retired, rejected, skippedRows, withdrawn, warned } = account;
  const fates = Object.entries({
    Added: added,
    Updated: updated,
    "Already present": present - updated,
    Repeated: repeated,
    "Left as it was": retired,
    Skipped: skippedRows,
    Rejected: rejected,
    Withdrawn: withdrawn,
  });
  const changes = account.changes.map(({ title, field, from, to, ...place }) => ({
    ...place,
    cause: `${title}: ${field} from ${from ?? "unknown"} to ${to ?? "unknown"}`,
  }));
  return (
    <>
      <Figures
        figures={Object.fromEntries([
          ["Rows", figure(rows)],
          ...fates.filter(([, count]) => count > 0).map(([fate, count]) => [fate, figure(count)]),
        ])}
      />
      {account.skipped.map((part) => (
        <p key={part} className="skipped">
          Not read: {withoutFlags(part)}
        </p>
      ))}
      {account.unusedColumns.length > 0 && <p className="hint">Columns not used: {account.unusedColumns.join(", ")}</p>}
      <RowNotes summary={`${counted(updated, "row")} updated`} notes={changes} />
      <RowNotes summary={`${counted(rejected, "row")} rejected`} notes={account.rejections} />
      <RowNotes summary={`${counted(skippedRows, "row")} skipped`} notes={account.skips} />
      <RowNotes summary={`${counted(warned, "row")} with a warning`} notes={account.warnings} />
    </>
  );
}

function RowNotes({ summary, notes }: { summary: string; notes: Account["rejections"] }) {
  if (notes.length === 0) return null;
  return (
    <details className="row-notes">
      <summary>{summary}</summary>
      <Table label={summary} columns={["Source", "Line", "Detail"]}>
        {[...notes.entries()].map(([place, { source, line, cause }]) => (
          <tr key={place}>
            <td>{source}</td>
            <td>{line}</td>
            <td>{withoutFlags(cause)}</td>
          </tr>
        ))}
      </Table>
    </details>
  );
}
