import { useQueries } from "@tanstack/react-query";
import { Link, useSearchParams } from "wouter";
import { request } from "../../api/client";
import { graphql, type ResultOf } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { figure, spelt } from "../../format";
import { Finder } from "../../parts/Finder";
import { Empty, Loaded, Problem } from "../../parts/States";
import { toPage, useTitle } from "../../routes";
import { GraphView } from "./GraphView";
import { merged } from "./layout";

const BestWine = graphql(`query BestWine { wines(first: 1) { nodes { id } } }`);

const Neighbourhood = graphql(`
  query Neighbourhood($id: ID!, $depth: Int!, $limit: Int!) {
    neighbourhood(id: $id, depth: $depth, limit: $limit) {
      nodes { id kind label }
      edges { from to type }
      cuts { node type omitted }
    }
  }
`);

const mostExpanded = 20;
/** How many more edges each press asks for, and how many one node may have drawn. */
const [edgesPerPress, mostEdges] = [16, 200];

/** Reads a step such as "region_61ab0818909ac309:32". */
function readStep(text: string) {
  const [id = "", limit] = text.split(":");
  return { id, depth: 1, limit: Math.min(mostEdges, Number(limit) || edgesPerPress) };
}

export function Graph() {
  const [parameters, setParameters] = useSearchParams();
  const from = parameters.get("from");
  const best = useOperation(BestWine, {}, { enabled: !from });
  useTitle("Graph");
  return (
    <>
      <header className="row end">
        <div className="stack tight grow wide">
          <h1>Graph</h1>
          <p className="lede">Press a node to bring in its neighbours. Drag to move, and pinch to zoom.</p>
        </div>
        <div className="grow wide">
          <Finder label="Start from a wine, region, flavour…" onPick={(id) => setParameters({ from: id })} />
        </div>
      </header>
      {from ? (
        <Walk key={from} from={from} />
      ) : (
        <Loaded result={best}>
          {({
            wines: {
              nodes: [wine],
            },
          }) => (wine ? <Walk key={wine.id} from={wine.id} /> : <Empty title="The graph has no wines yet" />)}
        </Loaded>
      )}
    </>
  );
}

type Part = { data?: ResultOf<typeof Neighbourhood>; error: Error | null; refetch: () => unknown };

function combine(parts: Part[]) {
  const loaded = parts.flatMap(({ data }) => data?.neighbourhood ?? []);
  return {
    drawing: merged(loaded),
    cuts: parts.map(({ data }) => data?.neighbourhood.cuts ?? []),
    failed: parts.find(({ error }) => error),
    busy: parts.some(({ data, error }) => !data && !error),
  };
}

/** The nodes that were expanded are in the address, so Back takes a step back. */
function Walk({ from }: { from: string }) {
  const [parameters, setParameters] = useSearchParams();
  const expanded = parameters.getAll("expand").map(readStep);
  const steps = [{ id: from, depth: 2, limit: 40 }, ...expanded];
  const { drawing, cuts, failed, busy } = useQueries({
    queries: steps.map((step) => ({ queryKey: ["neighbourhood", step], queryFn: () => request(Neighbourhood, step) })),
    combine,
  });
  const selected = drawing.nodes.find(({ id }) => id === steps.at(-1)?.id);
  const omitted = cuts.at(-1)?.filter(({ node }) => node === selected?.id) ?? [];

  function expand(id: string) {
    // The answer repeats the edges that are drawn already, so it must be longer than those.
    const limit = drawing.edges.filter((edge) => edge.from === id || edge.to === id).length + edgesPerPress;
    const next = [...expanded.filter((other) => other.id !== id), { id, limit }].slice(-mostExpanded);
    setParameters([["from", from], ...next.map((step) => ["expand", `${step.id}:${step.limit}`])]);
  }

  return (
    <div className="stack tight" aria-busy={busy}>
      {failed?.error && <Problem error={failed.error} retry={failed.refetch} />}
      <p role="status">
        {selected ? (
          <>
            <span className="label">{spelt(selected.kind)}</span>{" "}
            <Link href={toPage(selected.id)}>{selected.label}</Link>{" "}
            <span className="hint">
              {omitted.map(({ type, omitted }) => `${figure(omitted)} ${type} edges are not shown`).join(", ")}
            </span>{" "}
            {omitted.length > 0 &&
              (steps.at(-1)?.limit === mostEdges ? (
                <Link href={toPage(selected.id)}>See the rest on its page</Link>
              ) : (
                <button className="plain" type="button" onClick={() => expand(selected.id)}>
                  Show more
                </button>
              ))}
          </>
        ) : busy ? (
          "Loading…"
        ) : (
          "There is no such node."
        )}
      </p>
      <GraphView drawing={drawing} selected={selected?.id} onPress={({ id }) => expand(id)} />
    </div>
  );
}
