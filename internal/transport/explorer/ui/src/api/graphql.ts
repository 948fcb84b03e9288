import { initGraphQLTada } from "gql.tada";
import type { introspection } from "./schema";

/** Parses an operation, and infers its types from schema.graphqls. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { ID: string; Date: string; Time: string; JSON: unknown; Upload: File };
}>();

export type { FragmentOf, ResultOf, VariablesOf } from "gql.tada";
