import { useState } from "react";
import { graphql, type ResultOf } from "../../api/graphql";
import { useAction, useOperation } from "../../api/hooks";
import { Panel } from "../../parts/Panel";
import { ActionProblem, Empty, Loaded } from "../../parts/States";
import { useTitle } from "../../routes";
import { Jobs } from "../data/Jobs";
import { Model, ModelFields } from "./Model";

const ModelsQuery = graphql(
  `query Models { models(first: 50) { nodes { ...ModelFields } } modelFamilies { name summary } }`,
  [ModelFields],
);

const Train = graphql(`mutation Train($model: String!) { trainModel(input: { model: $model }) { id } }`);

export function Models() {
  useTitle("Models");
  return (
    <>
      <header className="stack tight">
        <h1>Models</h1>
        <p className="lede">Each is measured on reviews that it did not learn from.</p>
      </header>
      <Loaded result={useOperation(ModelsQuery, {})}>
        {({ models, modelFamilies }) => (
          <div className="split">
            <div className="stack">
              {models.nodes.length === 0 && (
                <Empty title="No model yet">The first is trained once there are enough reviews.</Empty>
              )}
              {models.nodes.map((model) => (
                <Model key={model.id} model={model} />
              ))}
            </div>
            <div className="stack loose">
              <Training families={modelFamilies} />
              <Jobs />
            </div>
          </div>
        )}
      </Loaded>
    </>
  );
}

function Training({ families }: { families: ResultOf<typeof ModelsQuery>["modelFamilies"] }) {
  const [model, setModel] = useState("linear");
  const train = useAction(Train);
  return (
    <Panel title="Train a model">
      <div className="row end">
        <label className="field grow">
          Family
          <select value={model} onChange={({ target }) => setModel(target.value)}>
            {families.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <button className="primary" type="button" disabled={train.isPending} onClick={() => train.mutate({ model })}>
          Train
        </button>
      </div>
      <p className="hint">{families.find(({ name }) => name === model)?.summary}</p>
      <ActionProblem action={train} />
    </Panel>
  );
}
