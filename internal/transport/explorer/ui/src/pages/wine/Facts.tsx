import { useState } from "react";
import { originNames, spelt } from "../../format";
import { Curations } from "../../parts/Curations";
import { factsOf, type WineFacts } from "../../parts/facts";
import { Panel, Table } from "../../parts/Panel";
import { Edit } from "./Edit";

/** Where each fact came from, and the means to correct it. */
export function Facts({ wine }: { wine: WineFacts }) {
  const [editing, setEditing] = useState(false);
  return (
    <Panel title="Facts">
      {editing ? (
        <Edit wine={wine} onClose={() => setEditing(false)} />
      ) : (
        <>
          <Table label="Facts" columns={["Fact", "Value", "How it is known"]}>
            {Object.entries(factsOf(wine))
              .filter(([, value]) => value)
              .map(([name, value]) => {
                const origin = wine.origins.find(({ field }) => field === name.toUpperCase())?.origin;
                return (
                  <tr key={name}>
                    <th scope="row">{spelt(name)}</th>
                    <td>{name === "style" ? spelt(value) : value}</td>
                    <td className="hint">{origin && originNames[origin]}</td>
                  </tr>
                );
              })}
          </Table>
          <div className="row">
            <button type="button" onClick={() => setEditing(true)}>
              Edit
            </button>
          </div>
        </>
      )}
      <Curations node={wine.id} />
    </Panel>
  );
}
