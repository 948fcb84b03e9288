import "./Data.css";
import { useEffect, useRef } from "react";
import { type FragmentOf, graphql } from "../../api/graphql";
import { cache, useAction, useOperation } from "../../api/hooks";
import { moment, spelt } from "../../format";
import { Panel } from "../../parts/Panel";
import { ActionProblem, Empty, Loaded } from "../../parts/States";

const JobFields = graphql(
  `fragment JobFields on Job { id type state progress message error createdAt cancelRequested }`,
);
const JobsQuery = graphql(`query Jobs { jobs(first: 10) { nodes { ...JobFields } } }`, [JobFields]);
const Cancel = graphql(`mutation Cancel($id: ID!) { cancelJob(id: $id) { id } }`);

type Job = FragmentOf<typeof JobFields>;

const isOpen = ({ state }: Job) => state === "QUEUED" || state === "RUNNING";

/** The latest jobs, kept up to date. When one ends, the rest of the page is read again. */
export function Jobs() {
  const result = useOperation(
    JobsQuery,
    {},
    { refetchInterval: ({ state }) => !state.error && (state.data?.jobs.nodes.some(isOpen) ? 500 : 5000) },
  );
  const ended = result.data?.jobs.nodes.flatMap((job) => (isOpen(job) ? [] : job.id)).join();
  const seen = useRef(ended);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== ended) void cache.invalidateQueries();
    seen.current = ended;
  }, [ended]);
  return (
    <Panel title="Jobs">
      <Loaded result={result}>
        {({ jobs: { nodes } }) =>
          nodes.length === 0 ? (
            <Empty title="No jobs yet">Imports and training show here.</Empty>
          ) : (
            <ol className="stack">
              {nodes.map((job) => (
                <JobItem key={job.id} job={job} />
              ))}
            </ol>
          )
        }
      </Loaded>
    </Panel>
  );
}

function JobItem({ job }: { job: Job }) {
  const cancel = useAction(Cancel);
  const name = spelt(job.type.replace(".", ": "));
  return (
    <li className="job" data-state={job.state}>
      <div className="row">
        <strong className="grow">{name}</strong>
        <span className="state" aria-live="polite">
          {isOpen(job) && job.cancelRequested ? "Stopping" : spelt(job.state)}
        </span>
      </div>
      {isOpen(job) && <progress aria-label={name} value={job.progress || undefined} />}
      <div className="row">
        <p className="hint grow">{(isOpen(job) && job.message) || moment(job.createdAt)}</p>
        {isOpen(job) && !job.cancelRequested && (
          <button className="plain" type="button" onClick={() => cancel.mutate({ id: job.id })}>
            Cancel
          </button>
        )}
      </div>
      {job.state === "FAILED" && <p className="bad">{job.error}</p>}
      <ActionProblem action={cancel} />
    </li>
  );
}
