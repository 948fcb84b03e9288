import { print } from "@0no-co/graphql.web";
import type { TadaDocumentNode } from "gql.tada";
import type { ErrorCode } from "./graphql";
import { authorization } from "./key";

export type Operation<Result, Variables> = TadaDocumentNode<Result, Variables>;

/** The first error of a response. With a `field`, it is that input which is at fault. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly code: ErrorCode = "INTERNAL",
    readonly field?: string,
  ) {
    super(message);
  }
}

type Answer<Result> = {
  data: Result;
  errors?: { message: string; extensions?: { code?: ErrorCode; field?: string } }[];
};

type Options = { signal?: AbortSignal; key?: string; parse?: (json: string) => unknown };

export async function request<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  options: Options = {},
): Promise<Result> {
  const body = encode(print(operation), variables as Record<string, unknown>);
  return dataOf(await post("/graphql", body, options), options);
}

/** Posts to an endpoint that answers with a file. */
export async function requestFile(path: string, input: unknown): Promise<Blob> {
  const response = await post(path, asJson(input), {});
  if (!response.ok) await dataOf(response, {});
  return response.blob().catch(() => {
    throw new ApiError("The file broke off before its end.", "UNAVAILABLE");
  });
}

function post(path: string, body: BodyInit, { signal, key }: Options): Promise<Response> {
  return fetch(path, { method: "POST", headers: authorization(key), body, signal }).catch(() => {
    throw new ApiError("The server does not answer. Is winegraph still running?", "UNAVAILABLE");
  });
}

async function dataOf<Result>(response: Response, { parse = JSON.parse }: Options): Promise<Result> {
  const answer = (await response
    .text()
    .then(parse)
    .catch(() => {
      throw new ApiError(`The server answered with status ${response.status}.`, "UNAVAILABLE");
    })) as Answer<Result>;
  const [error] = answer.errors ?? [];
  if (error) throw new ApiError(error.message, error.extensions?.code, error.extensions?.field);
  return answer.data;
}

const asJson = (value: unknown) => new Blob([JSON.stringify(value)], { type: "application/json" });

/** JSON, or the GraphQL multipart form if the variable `file` is set. */
function encode(query: string, { file, ...variables }: Record<string, unknown>): Blob | FormData {
  if (!(file instanceof File)) return asJson({ query, variables });
  const form = new FormData();
  form.set("operations", JSON.stringify({ query, variables: { ...variables, file: null } }));
  form.set("map", JSON.stringify({ file: ["variables.file"] }));
  form.set("file", file);
  return form;
}
