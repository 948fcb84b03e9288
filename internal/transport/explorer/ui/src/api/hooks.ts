import { print } from "@0no-co/graphql.web";
import { keepPreviousData, QueryClient, type UseQueryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { ApiError, type Operation, request } from "./client";

export const cache = new QueryClient({
  defaultOptions: {
    // The server is often on this machine, so being offline is no reason to wait.
    mutations: { networkMode: "always" },
    queries: {
      networkMode: "always",
      staleTime: 10_000,
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.code === "UNAVAILABLE",
    },
  },
});

/** Runs a query. While new variables load, the last answer stays on show. */
export function useOperation<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  options: Pick<UseQueryOptions<NoInfer<Result>>, "enabled" | "refetchInterval"> = {},
) {
  return useQuery<Result>({
    queryKey: [print(operation), variables],
    queryFn: ({ signal }) => request(operation, variables, { signal }),
    placeholderData: keepPreviousData,
    ...options,
  });
}

/** Runs a mutation on demand, and then reloads what is on show. */
export function useAction<Result, Variables>(operation: Operation<Result, Variables>) {
  return useChange((variables: Variables) => request(operation, variables));
}

/** As `useAction`, for a change of several steps. It stays pending until the page is up to date. */
export function useChange<Result, Variables>(change: (variables: Variables) => Promise<Result>) {
  // A change whose reply was lost may have been made.
  return useMutation({ mutationFn: change, onSettled: () => cache.invalidateQueries() });
}
