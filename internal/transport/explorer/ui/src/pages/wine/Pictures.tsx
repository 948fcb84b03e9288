import { useEffect, useState } from "react";
import { graphql } from "../../api/graphql";
import { useAction, useOperation } from "../../api/hooks";
import { Choice, Panel } from "../../parts/Panel";
import { ActionProblem, Loaded } from "../../parts/States";

const Prompt = graphql(`
  query Prompt($input: PromptInput!) {
    composePrompts(input: $input) { text }
    imageBackends { name paid manual problem }
  }
`);

const Images = graphql(`
  query Images($wine: ID!) { images(wine: $wine, first: 4) { nodes { id url width height disclosure prompt { terms } } } }
`);

const Generate = graphql(`
  mutation Generate($input: PromptInput!, $backend: String!) { generateImage(input: $input, backend: $backend) { id } }
`);

const Progress = graphql(`
  query Rendering($id: ID!) { node(id: $id) { __typename ... on Rendering { state message } } }
`);

const audiences = { "For novices": "NOVICE", "For experts": "EXPERT" } as const;

/** A wine's images, and the prompt from which another can be made. */
export function Pictures({ id }: { id: string }) {
  const [audience, setAudience] = useState<keyof typeof audiences>("For novices");
  const input = { wine: id, audience: audiences[audience] };
  const prompt = useOperation(Prompt, { input });
  const images = useOperation(Images, { wine: id });
  const generate = useAction(Generate);
  return (
    <Panel title="Pictured" hint="An image prompt, written from its descriptors.">
      {images.data?.images.nodes.map((image) => (
        <figure key={image.id} className="picture">
          <img
            src={image.url}
            width={image.width}
            height={image.height}
            alt={`Evokes ${image.prompt.terms.join(", ")}`}
          />
          <figcaption className="hint">{image.disclosure}</figcaption>
        </figure>
      ))}
      <Loaded result={prompt}>
        {({ composePrompts, imageBackends }) => (
          <>
            <Choice label="Audience" options={["For novices", "For experts"]} value={audience} onChange={setAudience} />
            <p className="prompt">{composePrompts[0]?.text}</p>
            <div className="row">
              {imageBackends
                .filter(({ manual, problem }) => !manual && !problem)
                .map(({ name, paid }) => (
                  <button
                    key={name}
                    type="button"
                    disabled={generate.isPending}
                    onClick={() => generate.mutate({ input, backend: name })}
                  >
                    {name === "poster" ? "Draw a poster" : `Order from ${name}${paid ? " (paid)" : ""}`}
                  </button>
                ))}
            </div>
          </>
        )}
      </Loaded>
      <ActionProblem action={generate} />
      {generate.data && <Rendering id={generate.data.generateImage.id} onDone={images.refetch} />}
    </Panel>
  );
}

function Rendering({ id, onDone }: { id: string; onDone: () => unknown }) {
  const [pending, setPending] = useState(true);
  const node = useOperation(Progress, { id }, { refetchInterval: pending && 1000 }).data?.node;
  const rendering = node?.__typename === "Rendering" ? node : null;
  const state = rendering?.state ?? "PENDING";
  useEffect(() => {
    setPending(state === "PENDING");
    if (state === "DONE") onDone();
  }, [state, onDone]);
  return (
    <p className={state === "FAILED" ? "bad" : "hint"} role="status">
      {state === "PENDING" ? "The image is being made…" : rendering?.message}
    </p>
  );
}
