import "./Cypher.css";
import { useMutation } from "@tanstack/react-query";
import { ApiError, request } from "../../api/client";
import { graphql } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { Panel } from "../../parts/Panel";
import { ActionProblem, Loaded, Loading } from "../../parts/States";
import { useTitle } from "../../routes";
import { useStored } from "../../stored";
import { CypherResult, ResultFields } from "./CypherResult";
import { Download } from "./Download";
import { parseExactly } from "./exact";

const Cookbook = graphql(`query Cookbook { cypherCookbook { title description statement parameters } }`);

const Run = graphql(
  `query Cypher($statement: String!, $parameters: JSON) {
    cypher(statement: $statement, parameters: $parameters, maxRows: 500) { ...ResultFields }
  }`,
  [ResultFields],
);

const opening = {
  statement: `MATCH (r:Review) WHERE r.points IS NOT NULL
WITH r ORDER BY r.points DESC LIMIT 4
MATCH path = (r)-[:REVIEWS|MENTIONS]->()
RETURN path`,
  parameters: "{}",
};

function readParameters(text: string): unknown {
  try {
    return parseExactly(text.trim() || "{}");
  } catch (error) {
    throw new ApiError(`The parameters are not JSON: ${(error as Error).message}`, "INVALID");
  }
}

export function Cypher() {
  const [draft, setDraft] = useStored("cypher", opening);
  const cookbook = useOperation(Cookbook, {});
  const run = useMutation({
    mutationFn: async ({ statement, parameters }: typeof draft) => {
      const asked = { statement, parameters: readParameters(parameters) };
      return { asked, ...(await request(Run, asked, { parse: parseExactly })) };
    },
  });
  useTitle("Cypher");
  return (
    <>
      <header className="stack tight">
        <h1>Cypher</h1>
        <p className="lede">Ask Neo4j directly. A statement may only read, and is stopped if it runs long.</p>
      </header>
      <div className="split cypher">
        <div className="stack">
          <form
            className="stack tight"
            action={() => run.mutate(draft)}
            onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run.mutate(draft)}
          >
            <textarea
              aria-label="Statement"
              rows={6}
              spellCheck={false}
              autoCapitalize="off"
              required
              value={draft.statement}
              onChange={(event) => setDraft({ ...draft, statement: event.target.value })}
            />
            <div className="row end">
              <label className="field grow">
                Parameters, as JSON
                <input
                  spellCheck={false}
                  value={draft.parameters}
                  onChange={(event) => setDraft({ ...draft, parameters: event.target.value })}
                />
              </label>
              <button className="primary" type="submit" title="Ctrl-Enter">
                Run
              </button>
            </div>
          </form>
          <ActionProblem action={run} />
          {run.isPending && <Loading />}
          {run.data && run.data.cypher.rows.length > 0 && <Download statement={run.data.asked} />}
          {run.data && <CypherResult key={run.submittedAt} result={run.data.cypher} />}
        </div>
        <Panel title="Cookbook">
          <Loaded result={cookbook}>
            {({ cypherCookbook }) => (
              <ul className="recipes">
                {cypherCookbook.map(({ title, description, statement, parameters }) => (
                  <li key={title}>
                    <button
                      type="button"
                      aria-current={statement === draft.statement}
                      onClick={() => {
                        const recipe = { statement, parameters: JSON.stringify(parameters) };
                        setDraft(recipe);
                        run.mutate(recipe);
                        scrollTo(0, 0);
                      }}
                    >
                      {title}
                    </button>
                    {statement === draft.statement && <p className="hint">{description}</p>}
                  </li>
                ))}
              </ul>
            )}
          </Loaded>
        </Panel>
      </div>
    </>
  );
}
