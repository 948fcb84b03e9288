import { useEffect, useRef } from "react";
import { graphql } from "../../api/graphql";
import { cache, useOperation } from "../../api/hooks";
import { Panel } from "../../parts/Panel";
import { Empty, Loaded } from "../../parts/States";
import { isOpen, JobFields, JobState } from "./Job";

const JobsQuery = graphql(`query Jobs { jobs(first: 10) { nodes { ...JobFields } } }`, [JobFields]);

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
                <li key={job.id}>
                  <JobState job={job} />
                </li>
              ))}
            </ol>
          )
        }
      </Loaded>
    </Panel>
  );
}
