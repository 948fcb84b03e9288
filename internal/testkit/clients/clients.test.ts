import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { composeServices } from "@apollo/composition";
import { generate } from "@graphql-codegen/cli";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  buildClientSchema,
  buildSchema,
  findBreakingChanges,
  getIntrospectionQuery,
  type IntrospectionQuery,
  parse,
} from "graphql";
import { auditServer } from "graphql-http";
import { createClient as createEventClient } from "graphql-sse";
import { createClient as createSocketClient } from "graphql-ws";
import ts from "typescript";
import WebSocket from "ws";
import { adminKey, binary, checkout, type Server, serveSample } from "./server.ts";

const authorization = `Bearer ${adminKey}`;
let server: Server;
let endpoint: string;

before(async () => {
  server = await serveSample();
  endpoint = `${server.url}/graphql`;
});
after(() => server?.stop());

async function post<Data>(query: string, variables?: object): Promise<Data> {
  const response = await fetch(endpoint, {
    method: "POST",
    headers: { "content-type": "application/json", authorization },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = (await response.json()) as { data: Data; errors?: unknown };
  assert.equal(errors, undefined);
  return data;
}

test("the graphql-http audit passes", async () => {
  const results = await auditServer({ url: endpoint });
  assert.ok(results.length > 50);
  assert.deepEqual(
    results.flatMap((result) => (result.status === "ok" ? [] : [`${result.name}: ${result.reason}`])),
    [],
  );
});

const subscribers = {
  "graphql-ws": () =>
    createSocketClient({
      url: endpoint.replace("http", "ws"),
      webSocketImpl: WebSocket,
      connectionParams: { authorization },
    }),
  "graphql-sse": () => createEventClient({ url: endpoint, headers: { authorization } }),
};

for (const [name, connect] of Object.entries(subscribers)) {
  test(`${name} sees a new review`, async (t) => {
    const client = connect();
    t.after(() => client.dispose());
    const { version } = await post<{ version: number }>("{ version }");
    const events = client.iterate({
      query: "subscription ($after: Int) { reviewAdded(after: $after) { text wine { title } } }",
      variables: { after: version },
    });
    const first = events.next();
    await post(
      'mutation ($title: String) { addReview(input: {wine: {title: $title}, text: "Ripe plum."}) { added } }',
      {
        title: `Estate ${name} 2020`,
      },
    );
    assert.deepEqual((await first).value.data, {
      reviewAdded: { text: "Ripe plum.", wine: { title: `Estate ${name} 2020` } },
    });
    await events.return?.();
  });
}

const mcpTransports: Record<string, () => Transport> = {
  "streamable HTTP": () =>
    new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), { requestInit: { headers: { authorization } } }),
  stdio: () =>
    new StdioClientTransport({
      command: binary,
      args: ["mcp", "--data", server.data],
      env: process.env as Record<string, string>,
    }),
};

for (const [name, transport] of Object.entries(mcpTransports)) {
  test(`the MCP SDK calls every tool over ${name}`, async (t) => {
    const client = new Client({ name: "checks", version: "1" });
    await client.connect(transport());
    t.after(() => client.close());
    // Once it has listed the tools, the client holds each result to its tool's output schema.
    const uncalled = new Set((await client.listTools()).tools.map((tool) => tool.name));
    async function call<Result>(name: string, args: Record<string, unknown>): Promise<Result> {
      const result = await client.callTool({ name, arguments: args });
      assert.ok(!result.isError, JSON.stringify(result.content));
      uncalled.delete(name);
      return result.structuredContent as Result;
    }
    type Hits = { hits: { wine: { id: string }; reviewIds: string[] }[] };

    const [hit] = (await call<Hits>("ask", { question: "a red with cherry, 88+" })).hits;
    assert.match(hit?.reviewIds[0] ?? "", /^review_/);
    assert.ok((await call<Hits>("search_wines", { text: "cherry" })).hits.length > 0);
    assert.ok((await call<Hits>("similar_wines", { wineId: hit?.wine.id })).hits.length > 0);
    await call("get_wine", { wineId: hit?.wine.id });
    await call("find_names", { name: "pinot" });
    await call("match_wine", { title: "Alder Pinot Noir 2019" });
    await call("analyze_note", { text: "Ripe plum, no oak. Drink 2025-2030." });
    await call("review_stats", { groupBy: "COUNTRY" });
    await call("graph_schema", {});
    const { rows } = await call<{ rows: unknown }>("cypher", {
      statement: "RETURN $n + 1, null",
      parameters: { n: 1 },
    });
    assert.deepEqual(rows, [[2, null]]);
    assert.deepEqual([...uncalled], []);
    assert.ok((await client.callTool({ name: "cypher", arguments: { statement: "CREATE ()" } })).isError);
  });
}

test("the server's introspection has all of schema.graphqls", async () => {
  const served = buildClientSchema(await post<IntrospectionQuery>(getIntrospectionQuery()));
  const published = buildSchema(await readFile(join(checkout, "schema.graphqls"), "utf8"));
  assert.deepEqual(findBreakingChanges(published, served), []);
});

test("GraphQL Code Generator makes types that compile", async () => {
  const folder = join(import.meta.dirname, "node_modules/.generated/");
  await mkdir(folder, { recursive: true });
  await generate({
    schema: endpoint,
    documents: `
      query Shelf($filter: WineFilter) { wines(filter: $filter, first: 2) { nodes { id title vintage } } }
      subscription NewReviews { reviewAdded { id text wine { title } } }`,
    generates: { [folder]: { preset: "client" } },
    silent: true,
  });
  const usage = join(folder, "usage.ts");
  await writeFile(
    usage,
    `import type { ShelfQuery, ShelfQueryVariables } from "./graphql";
     export const variables: ShelfQueryVariables = { filter: { not: { points: { gte: 90 } } } };
     export const titles = (shelf: ShelfQuery): string[] => shelf.wines.nodes.map((wine) => wine.title);
     // @ts-expect-error A vintage may be null.
     export const years = (shelf: ShelfQuery): number[] => shelf.wines.nodes.map((wine) => wine.vintage);`,
  );
  const program = ts.createProgram([usage], {
    strict: true,
    skipLibCheck: true,
    types: [],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
  });
  assert.deepEqual(
    ts.getPreEmitDiagnostics(program).map((fault) => ts.flattenDiagnosticMessageText(fault.messageText, "\n")),
    [],
  );
});

test("Apollo composes the subgraph with a shop's", async () => {
  const { _service } = await post<{ _service: { sdl: string } }>("{ _service { sdl } }");
  const shop = `
    extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key"])
    type Query { featured: [Wine!]! }
    type Wine @key(fields: "id") { id: ID!, bottlesInStock: Int }`;
  const { errors, supergraphSdl } = composeServices([
    { name: "winegraph", url: endpoint, typeDefs: parse(_service.sdl) },
    { name: "shop", url: `${server.url}/unused`, typeDefs: parse(shop) },
  ]);
  assert.deepEqual(errors?.map(String), undefined);
  assert.match(supergraphSdl ?? "", /bottlesInStock/);
});

test("LangChain and neo4j-graphrag work on the managed Neo4j", async () => {
  const run = promisify(execFile);
  const { stdout } = await run(binary, ["doctor", "--json", "--data", server.data]);
  const { uri, user, passwordFile } = JSON.parse(stdout) as { uri: string; user: string; passwordFile: string };
  const password = (await readFile(passwordFile, "utf8")).trim();
  const python = join(checkout, ".cache/python-clients/bin/python");
  await assert.doesNotReject(
    run(python, [join(import.meta.dirname, "python/graph_clients.py")], {
      env: { NEO4J_URI: uri, NEO4J_USERNAME: user, NEO4J_PASSWORD: password },
    }),
  );
});
