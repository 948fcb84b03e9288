import { useMemo, useState } from "react";
import { Link, useLocation } from "wouter";
import { type FragmentOf, graphql } from "../../api/graphql";
import { counted } from "../../format";
import { Choice, Table } from "../../parts/Panel";
import { Empty } from "../../parts/States";
import { toPage } from "../../routes";
import { GraphView } from "./GraphView";
import { drawingOf, inWords, isNode, nodesIn } from "./values";

export const ResultFields = graphql(`fragment ResultFields on CypherResult { columns rows truncated warnings plan }`);

const mostDrawn = 400;

export function CypherResult({
  result: { columns, rows, truncated, warnings, plan },
}: {
  result: FragmentOf<typeof ResultFields>;
}) {
  const [, navigate] = useLocation();
  const drawing = useMemo(() => drawingOf(rows), [rows]);
  const drawable = drawing.nodes.length > 0 && drawing.nodes.length <= mostDrawn;
  const [view, setView] = useState<"Table" | "Graph">(drawable && drawing.edges.length > 0 ? "Graph" : "Table");

  function open(elementId: string) {
    const id = nodesIn(rows).find((node) => node.elementId === elementId)?.properties.id;
    if (typeof id === "string") navigate(toPage("graph", { from: id }));
  }

  return (
    <>
      <div className="row">
        <p className="grow" role="status">
          {truncated && "The first "}
          {counted(rows.length, "row")}
          {drawing.nodes.length > mostDrawn && `; more than ${mostDrawn} nodes are too many to draw`}
        </p>
        {drawable && <Choice label="View" options={["Table", "Graph"]} value={view} onChange={setView} />}
      </div>
      {[...new Set(warnings)].map((warning) => (
        <p key={warning} className="hint">
          {warning}
        </p>
      ))}
      {view === "Graph" && <GraphView drawing={drawing} onPress={({ id }) => open(id)} />}
      {view === "Table" && rows.length > 0 && (
        <Table label="Result" columns={columns}>
          {[...rows.entries()].map(([place, row]) => (
            <tr key={place}>
              {columns.map((column, index) => (
                <td key={column}>
                  <Cell value={row[index]} />
                </td>
              ))}
            </tr>
          ))}
        </Table>
      )}
      {plan ? (
        <pre className="card">{JSON.stringify(plan, null, 2)}</pre>
      ) : (
        rows.length === 0 && <Empty title="Nothing matched" />
      )}
    </>
  );
}

function Cell({ value }: { value: unknown }) {
  const id = isNode(value) && value.properties.id;
  return typeof id === "string" ? <Link href={toPage(id)}>{inWords(value)}</Link> : inWords(value);
}
