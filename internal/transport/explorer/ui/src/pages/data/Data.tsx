import "./Data.css";
import { useState } from "react";
import { type FragmentOf, graphql } from "../../api/graphql";
import { useAction, useOperation } from "../../api/hooks";
import { figure, moment } from "../../format";
import { Confirm } from "../../parts/Confirm";
import { Figures, Panel } from "../../parts/Panel";
import { ActionProblem, Empty, Loaded } from "../../parts/States";
import { useTitle } from "../../routes";
import { FollowedJob } from "./Job";
import { Jobs } from "./Jobs";
import { Report, ReportFields } from "./Report";
import { Upload } from "./Upload";

const ImportFields = graphql(`fragment ImportFields on Import { id name createdAt complete seller ...ReportFields }`, [
  ReportFields,
]);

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

const bringIntoView = (element: Element | null) => void element?.scrollIntoView({ block: "center" });

export function Data() {
  const [first, setFirst] = useState(10);
  const result = useOperation(DataQuery, { first });
  const undo = useAction(Undo);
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
                  <div key={undo.submittedAt} className="undoing" ref={undo.isIdle ? null : bringIntoView}>
                    <ActionProblem action={undo} />
                    {undo.data && <FollowedJob id={undo.data.undoImport.id} />}
                  </div>
                  {imports.totalCount === 0 && <Empty title="Nothing has been imported" />}
                  {imports.nodes.map((account) => (
                    <Import key={account.id} account={account} onUndo={() => undo.mutate({ id: account.id })} />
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

function Import({ account, onUndo }: { account: FragmentOf<typeof ImportFields>; onUndo: () => void }) {
  const { name, createdAt, complete, seller } = account;
  return (
    <article className="import card stack">
      <div className="row">
        <div className="grow">
          <h3>{name}</h3>
          <p className="hint">{[moment(createdAt), seller, !complete && "not complete"].filter(Boolean).join(" · ")}</p>
        </div>
        <Confirm
          label="Undo"
          consequence="This deletes what only this file brought, unless it was edited, and takes back what the file changed."
          confirmation="Undo the import"
          onConfirm={onUndo}
        />
      </div>
      <Report account={account} />
    </article>
  );
}
