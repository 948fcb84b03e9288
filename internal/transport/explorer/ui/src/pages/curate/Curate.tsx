import "./Curate.css";
import { useEffect, useState } from "react";
import { request } from "../../api/client";
import { graphql } from "../../api/graphql";
import { useChange, useOperation } from "../../api/hooks";
import { Curations, UndoCuration } from "../../parts/Curations";
import { Choice, Panel } from "../../parts/Panel";
import { ActionProblem, Empty, Loaded } from "../../parts/States";
import { useTitle } from "../../routes";
import { useStored } from "../../stored";
import { Pair, PairFields } from "./Pair";

const Duplicates = graphql(
  `query Duplicates($kind: Kind!, $first: Int!) { duplicates(kind: $kind, first: $first) { ...PairFields } }`,
  [PairFields],
);

const Merge = graphql(`
  mutation Merge($keep: ID!, $other: ID!) { done: merge(keep: $keep, others: [$other]) { curation { id } } }
`);

const Differ = graphql(`mutation Differ($ids: [ID!]!) { done: markDifferent(ids: $ids) { curation { id } } }`);

const kinds = { Wines: "WINE", Wineries: "WINERY" } as const;

export function Curate() {
  const [kind, setKind] = useStored<keyof typeof kinds>("duplicates", "Wines");
  useTitle("Curate");
  return (
    <>
      <header className="stack tight">
        <h1>Curate</h1>
        <p className="lede">
          These may be one and the same. Whatever you decide outlasts later imports, and can be undone.
        </p>
      </header>
      <div className="split">
        <div className="stack">
          <Choice label="Kind" options={["Wines", "Wineries"]} value={kind} onChange={setKind} />
          <Queue key={kind} kind={kinds[kind]} />
        </div>
        <Panel title="Corrections" hint="The latest ten. A wine is edited on its own page.">
          <Curations />
        </Panel>
      </div>
    </>
  );
}

const keyOf = ({ nodes }: { nodes: { id: string }[] }) => nodes.map(({ id }) => id).join();

function Queue({ kind }: { kind: "WINE" | "WINERY" }) {
  const [skipped, setSkipped] = useState<string[]>([]);
  const [made, setMade] = useState<string[]>([]);
  const result = useOperation(Duplicates, { kind, first: 10 * (1 + Math.floor(skipped.length / 10)) });
  const change = useChange((step: () => Promise<void>) => step());
  const pair = result.data?.duplicates.find((each) => !skipped.includes(keyOf(each)));
  const [left = "", right = ""] = pair?.nodes.map(({ id }) => id) ?? [];
  const last = made.at(-1);

  function decide(send: () => Promise<{ done: { curation: { id: string } } }>) {
    change.mutate(async () => setMade([...made, (await send()).done.curation.id]));
  }

  function undo(id: string) {
    setMade(made.slice(0, -1));
    change.mutate(async () => void (await request(UndoCuration, { id })));
  }

  const commands = [
    {
      key: "1",
      name: "Merge into the first",
      run: pair && (() => decide(() => request(Merge, { keep: left, other: right }))),
    },
    {
      key: "2",
      name: "Merge into the second",
      run: pair && (() => decide(() => request(Merge, { keep: right, other: left }))),
    },
    { key: "D", name: "They differ", run: pair && (() => decide(() => request(Differ, { ids: [left, right] }))) },
    { key: "S", name: "Skip", run: pair && (() => setSkipped([...skipped, keyOf(pair)])) },
    { key: "U", name: "Undo the last", run: last ? () => undo(last) : undefined },
    // Until the next pair is on show, a key would decide one that nobody has seen.
  ].map((command) => (change.isPending ? { ...command, run: undefined } : command));

  useEffect(() => {
    function press({ key, target, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent) {
      if (repeat || ctrlKey || metaKey || altKey || target instanceof HTMLInputElement) return;
      commands.find((command) => command.key === key.toUpperCase())?.run?.();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  return (
    <>
      <div className="row commands" aria-busy={change.isPending}>
        {commands.map(({ key, name, run }) => (
          <button key={key} type="button" aria-keyshortcuts={key} disabled={!run} onClick={run}>
            <kbd>{key}</kbd> {name}
          </button>
        ))}
      </div>
      <ActionProblem action={change} />
      <Loaded result={result}>
        {() => (pair ? <Pair pair={pair} /> : <Empty title="No doubtful pair is left" />)}
      </Loaded>
    </>
  );
}
