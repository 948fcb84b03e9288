import { useState } from "react";
import { request } from "../../api/client";
import { graphql, type VariablesOf } from "../../api/graphql";
import { useAction, useChange, useOperation } from "../../api/hooks";
import { Copy } from "../../parts/Copy";
import { Choice } from "../../parts/Panel";
import { ActionProblem, Loaded } from "../../parts/States";

const Compose = graphql(`
  query Prompt($input: PromptInput!) {
    composePrompts(input: $input) { text midjourney: text(dialect: MIDJOURNEY) }
    imageBackends { name paid manual problem }
  }
`);

const Generate = graphql(`
  mutation Generate($input: PromptInput!, $backend: String!) { generateImage(input: $input, backend: $backend) { id } }
`);

const Store = graphql(`mutation StorePrompt($input: PromptInput!) { createPrompts(input: $input) { id } }`);

const Upload = graphql(`
  mutation UploadImage($prompt: ID!, $file: Upload!) { uploadImage(prompt: $prompt, file: $file, tool: "Midjourney") { id } }
`);

const audiences = { "For novices": "NOVICE", "For experts": "EXPERT" } as const;

async function uploadFor({ input, file }: VariablesOf<typeof Store> & { file: File }) {
  const [prompt] = (await request(Store, { input })).createPrompts;
  return request(Upload, { prompt: prompt?.id ?? "", file });
}

/** A wine's prompt, and the ways from it to an image. */
export function Prompt({ wine }: { wine: string }) {
  const [audience, setAudience] = useState<keyof typeof audiences>("For novices");
  const input = { wine, audience: audiences[audience] };
  const generate = useAction(Generate);
  const upload = useChange(uploadFor);
  return (
    <Loaded result={useOperation(Compose, { input })}>
      {({ composePrompts: [prompt], imageBackends }) => (
        <>
          <Choice label="Audience" options={["For novices", "For experts"]} value={audience} onChange={setAudience} />
          <p className="prompt">{prompt?.text}</p>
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
          <ActionProblem action={generate} />
          <details className="midjourney">
            <summary>Make it in Midjourney</summary>
            <div className="stack tight">
              <code>{prompt?.midjourney}</code>
              <div className="row">
                <Copy label="Copy the prompt" text={() => prompt?.midjourney ?? ""} />
              </div>
              <label className="field">
                Then upload its image
                <input
                  type="file"
                  accept="image/png,image/jpeg,image/webp"
                  disabled={upload.isPending}
                  onChange={({ target }) => {
                    const file = target.files?.[0];
                    if (file) upload.mutate({ input, file });
                    target.value = "";
                  }}
                />
              </label>
              <ActionProblem action={upload} />
            </div>
          </details>
        </>
      )}
    </Loaded>
  );
}
