import "./Data.css";
import { useEffect } from "react";
import { type FragmentOf, graphql } from "../../api/graphql";
import { cache, useAction, useOperation } from "../../api/hooks";
import { capitalised, figure, moment, spelt } from "../../format";
import { ActionProblem, Loaded } from "../../parts/States";
import { withoutFlags } from "./flags";
import { Report, ReportFields } from "./Report";

export const JobFields = graphql(
  `fragment JobFields on Job { id type subject state progress message error createdAt cancelRequested }`,
);

const JobQuery = graphql(
  `query Job($id: ID!) { node(id: $id) { __typename ... on Job { ...JobFields result import { ...ReportFields } } } }`,
  [JobFields, ReportFields],
);

export const Cancel = graphql(`mutation Cancel($id: ID!) { cancelJob(id: $id) { id } }`);

type Job = FragmentOf<typeof JobFields>;

export const isOpen = ({ state }: Job) => state === "QUEUED" || state === "RUNNING";

export function JobState({ job, name }: { job: Job; name?: string }) {
  const cancel = useAction(Cancel);
  const title = name ?? [spelt(job.type.replace(".", ": ")), job.subject].filter(Boolean).join(": ");
  return (
    <div className="job" data-state={job.state}>
      <div className="row">
        <strong className="grow">{title}</strong>
        <span className="state" aria-live="polite">
          {isOpen(job) && job.cancelRequested ? "Stopping" : spelt(job.state)}
        </span>
      </div>
      {isOpen(job) && <progress aria-label={title} value={job.progress || undefined} />}
      <div className="row">
        <p className="hint grow">{(isOpen(job) && job.message) || moment(job.createdAt)}</p>
        {isOpen(job) && !job.cancelRequested && (
          <button className="plain" type="button" onClick={() => cancel.mutate({ id: job.id })}>
            Cancel
          </button>
        )}
      </div>
      {job.state === "FAILED" && (
        <p className="bad">{capitalised(withoutFlags(job.error ?? "").replace(/^[A-Z_]{4,}(?=:)/, spelt))}</p>
      )}
      <ActionProblem action={cancel} />
    </div>
  );
}

/** A job that the visitor has just started, with its outcome. When it ends, the page is read again. */
export function FollowedJob({ id, name }: { id: string; name?: string }) {
  const result = useOperation(
    JobQuery,
    { id },
    { refetchInterval: ({ state: { data } }) => data?.node?.__typename === "Job" && isOpen(data.node) && 300 },
  );
  const job = result.data?.node?.__typename === "Job" ? result.data.node : null;
  const ended = job && !isOpen(job) && job.id;
  useEffect(() => {
    if (ended) void cache.invalidateQueries();
  }, [ended]);
  return (
    <Loaded result={result}>
      {() =>
        job && (
          <div className="followed stack tight">
            <JobState job={job} name={name} />
            {job.import && <Report account={job.import} />}
            {job.type === "UNDO_IMPORT" && job.state === "SUCCEEDED" && <Undone {...(job.result as Counts)} />}
          </div>
        )
      }
    </Loaded>
  );
}

type Counts = { removed: number; kept: number };

function Undone({ removed, kept }: Counts) {
  return (
    <p role="status">
      Removed {figure(removed)} of what it brought
      {kept > 0 && `, and kept ${figure(kept)} that another file or an edit also holds`}.
    </p>
  );
}
