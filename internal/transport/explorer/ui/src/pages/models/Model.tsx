import "./Model.css";
import { type FragmentOf, graphql } from "../../api/graphql";
import { useAction } from "../../api/hooks";
import { Lines } from "../../charts/Lines";
import { counted, figure, moment, spelt, taskName } from "../../format";
import { Confirm } from "../../parts/Confirm";
import { Figures } from "../../parts/Panel";
import { ActionProblem } from "../../parts/States";
import { FollowedJob } from "../data/Job";

export const ModelFields = graphql(`
  fragment ModelFields on Model {
    id
    name
    version
    tasks
    promotedFor
    examples
    createdAt
    card {
      device
      metrics { task name value }
      curve { number loss accuracy validationLoss validationAccuracy }
    }
  }
`);

const Promote = graphql(`mutation Promote($model: String!) { promoteModel(model: $model) { id } }`);

const Delete = graphql(`mutation DeleteModel($model: String!) { deleteModel(model: $model) { id } }`);

const metricNames: Record<string, string> = {
  mae: "Mean error",
  rmse: "RMSE",
  r: "Correlation",
  coverage: "Within its interval",
  f1: "F1",
  auc: "AUC",
};
const shares = ["accuracy", "precision", "recall", "specificity", "coverage"];

type Metric = { task: string; name: string; value: number };

/** The baseline is an accuracy where the task has one, and a mean error elsewhere. */
function inWords({ name, value }: Metric, _: number, ofTask: Metric[]): [string, string] {
  const isShare = name === "baseline" ? ofTask.some((other) => other.name === "accuracy") : shares.includes(name);
  return [metricNames[name] ?? spelt(name), isShare ? `${figure(value * 100, 1)}%` : figure(value, 3)];
}

export function Model({ model }: { model: FragmentOf<typeof ModelFields> }) {
  const { id, name, version, tasks, promotedFor, examples, createdAt, card } = model;
  const promote = useAction(Promote);
  const remove = useAction(Delete);
  const series = (label: string, field: keyof (typeof card.curve)[number]) => ({
    name: label,
    points: card.curve.map((epoch) => [epoch.number, epoch[field]] as const),
  });
  return (
    <article className="model card stack">
      <div className="row">
        <div className="grow">
          <h2>
            {name} <span className="hint">version {version}</span>
          </h2>
          <p className="hint">
            Learnt from {counted(examples, "review")} on {card.device}, {moment(createdAt)}
          </p>
        </div>
        {promotedFor.length < tasks.length && (
          <button type="button" disabled={promote.isPending} onClick={() => promote.mutate({ model: id })}>
            Promote
          </button>
        )}
        {!promotedFor.includes("POINTS") && (
          <Confirm
            label="Delete"
            consequence="This deletes the model and its stored predictions."
            confirmation="Delete the model"
            onConfirm={() => remove.mutate({ model: id })}
          />
        )}
      </div>
      <ActionProblem action={promote} />
      <ActionProblem action={remove} />
      {promote.data && <FollowedJob id={promote.data.promoteModel.id} />}
      {remove.data && <FollowedJob id={remove.data.deleteModel.id} />}
      {tasks.map((task) => (
        <div key={task} className="stack tight">
          <div className="chips">
            <h3 className="label">{taskName(task)}</h3>
            {promotedFor.includes(task) && <span className="chip tinted">promoted</span>}
          </div>
          <Figures figures={Object.fromEntries(card.metrics.filter((metric) => metric.task === task).map(inWords))} />
        </div>
      ))}
      {card.curve.length > 0 && (
        <div className="halves">
          <Lines
            xName="Epoch"
            yName="Loss"
            series={[series("Training", "loss"), series("Validation", "validationLoss")]}
          />
          <Lines
            xName="Epoch"
            yName="Accuracy"
            series={[series("Training", "accuracy"), series("Validation", "validationAccuracy")]}
          />
        </div>
      )}
    </article>
  );
}
