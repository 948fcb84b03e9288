import { initGraphQLTada } from "gql.tada";
import type { introspection } from "./schema";

/** Parses an operation, and infers its types from schema.graphqls. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { ID: string; Date: string; Time: string; JSON: unknown; Upload: File };
}>();

export type { FragmentOf, ResultOf, VariablesOf } from "gql.tada";

export type ErrorCode = ReturnType<typeof graphql.scalar<"ErrorCode">>;
export type Kind = ReturnType<typeof graphql.scalar<"Kind">>;
export type Origin = ReturnType<typeof graphql.scalar<"Origin">>;
export type Task = ReturnType<typeof graphql.scalar<"Task">>;
export type WineFilter = ReturnType<typeof graphql.scalar<"WineFilter">>;
export type WineOrder = ReturnType<typeof graphql.scalar<"WineOrder">>;
export type ReviewFilter = ReturnType<typeof graphql.scalar<"ReviewFilter">>;
