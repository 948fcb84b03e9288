import "./Data.css";
import { useState } from "react";
import { type FragmentOf, graphql } from "../../api/graphql";
import { useAction, useOperation } from "../../api/hooks";
import { counted, figure, moment } from "../../format";
import { Figures, Panel, Table } from "../../parts/Panel";
import { ActionProblem, Empty, Loaded } from "../../parts/States";
import { useTitle } from "../../routes";
import { Jobs } from "./Jobs";
import { Upload } from "./Upload";

const ImportFields = graphql(`
  fragment ImportFields on Import {
    id
    name
    createdAt
    complete
    rows
    added
    present
    repeated
    retired
    rejected
    warned
    unusedColumns
    rejections { source line cause }
    warnings { source line cause }
  }
`);

const DataQuery = graphql(
  `query Data($first: Int!) {
    reviews { totalCount }
    wines { totalCount }
    wineries { totalCount }
    regions { totalCount }
    varieties { totalCount }
    tasters { totalCount }
    imports(first: $first) { totalCount nodes { ...ImportFields } }
  }`,
  [ImportFields],
);

const Undo = graphql(`mutation Undo($id: ID!) { undoImport(id: $id) { id } }`);

export function Data() {
  const [first, setFirst] = useState(10);
  const result = useOperation(DataQuery, { first });
  useTitle("Data");
  return (
    <>
      <h1>Data</h1>
      <Loaded result={result}>
        {({ reviews, wines, wineries, regions, varieties, tasters, imports }) => (
          <>
            <Figures
              figures={{
                Reviews: figure(reviews.totalCount),
                Wines: figure(wines.totalCount),
                Wineries: figure(wineries.totalCount),
                Regions: figure(regions.totalCount),
                Varieties: figure(varieties.totalCount),
                Tasters: figure(tasters.totalCount),
              }}
            />
            <div className="split">
              <div className="stack loose">
                <Upload />
                <Panel title="Imports">
                  {imports.totalCount === 0 && <Empty title="Nothing has been imported" />}
                  {imports.nodes.map((account) => (
                    <Import key={account.id} account={account} />
                  ))}
                  {first < imports.totalCount && (
                    <button type="button" onClick={() => setFirst(first + 10)}>
                      Show more
                    </button>
                  )}
                </Panel>
              </div>
              <Jobs />
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}

type Account = FragmentOf<typeof ImportFields>;

function Import({ account }: { account: Account }) {
  const { id, name, createdAt, complete, rows, added, present, repeated, retired, rejected, unusedColumns } = account;
  const undo = useAction(Undo);
  const [asking, setAsking] = useState(false);
  const fates = Object.entries({
    Added: added,
    "Already present": present,
    Repeated: repeated,
    "Left deleted": retired,
    Rejected: rejected,
  });
  return (
    <article className="import card stack">
      <div className="row">
        <div className="grow">
          <h3>{name}</h3>
          <p className="hint">
            {moment(createdAt)}
            {!complete && " · not complete"}
          </p>
        </div>
        <button type="button" aria-expanded={asking} onClick={() => setAsking(!asking)}>
          {asking ? "Keep it" : "Undo…"}
        </button>
      </div>
      {asking && (
        <div className="problem row">
          <p className="grow">This deletes the reviews that only this file brought, unless they were edited.</p>
          <button
            className="primary"
            type="button"
            onClick={() => {
              setAsking(false);
              undo.mutate({ id });
            }}
          >
            Undo the import
          </button>
        </div>
      )}
      <ActionProblem action={undo} />
      <Figures
        figures={Object.fromEntries([
          ["Rows", figure(rows)],
          ...fates.filter(([, count]) => count > 0).map(([fate, count]) => [fate, figure(count)]),
        ])}
      />
      {unusedColumns.length > 0 && <p className="hint">Columns not used: {unusedColumns.join(", ")}</p>}
      <RowNotes summary={`${counted(rejected, "row")} rejected`} notes={account.rejections} />
      <RowNotes summary={`${counted(account.warned, "row")} with a value left out`} notes={account.warnings} />
    </article>
  );
}

function RowNotes({ summary, notes }: { summary: string; notes: Account["rejections"] }) {
  if (notes.length === 0) return null;
  return (
    <details>
      <summary>{summary}</summary>
      <Table label={summary} columns={["Source", "Line", "Cause"]}>
        {[...notes.entries()].map(([place, { source, line, cause }]) => (
          <tr key={place}>
            <td>{source}</td>
            <td>{line}</td>
            <td>{cause}</td>
          </tr>
        ))}
      </Table>
    </details>
  );
}
