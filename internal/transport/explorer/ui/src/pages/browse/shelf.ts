import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { ApiError, request } from "../../api/client";
import { type FragmentOf, graphql, type ResultOf, type WineFilter, type WineOrder } from "../../api/graphql";
import { cache } from "../../api/hooks";
import { WheelFields } from "../../charts/Wheel";
import { DescriptorFields } from "../../parts/Descriptors";
import { WineFields } from "../../parts/WineList";
import { filterOf, orders } from "./choices";
import { FacetFields } from "./Facets";

const pageSize = 20;
/** The API ranks no further than this. */
const mostRanked = 1000;
/** The share of a score that comes from likeness in meaning. */
const meaningShare = 0.5;

const Overview = graphql(`fragment Overview on WineConnection { totalCount ...FacetFields ...WheelFields }`, [
  FacetFields,
  WheelFields,
]);

const Listing = graphql(
  `fragment Listing on WineConnection {
    pageInfo { hasNextPage endCursor }
    nodes { ...WineFields descriptors { ...DescriptorFields } }
  }`,
  [WineFields, DescriptorFields],
);

const List = graphql(
  `query List($filter: WineFilter, $order: WineOrder, $first: Int!, $after: String, $widen: Boolean! = true) {
    wines(filter: $filter, orderBy: $order, first: $first, after: $after) { ...Listing ...Overview }
  }`,
  [Listing, Overview],
);

const Search = graphql(
  `query Search($text: String!, $filter: WineFilter, $order: WineOrder, $first: Int!, $skip: Int!, $after: String, $meaning: Float! = 0, $widen: Boolean! = true) {
    search(text: $text, filter: $filter, first: $first, skip: $skip, meaning: $meaning) {
      partial
      hits { snippet highlights { start end } wine { ...WineFields } }
      wines(orderBy: $order, first: $first, after: $after) { ...Listing ...Overview }
    }
  }`,
  [WineFields, Listing, Overview],
);

const Ask = graphql(
  `query Ask($question: String!, $filter: WineFilter, $first: Int!, $skip: Int!, $widen: Boolean! = false) {
    ask(question: $question, filter: $filter, first: $first, skip: $skip) {
      understood
      ignored
      filter
      hits { snippet highlights { start end } wine { ...WineFields } }
      wines { ...Overview }
    }
  }`,
  [WineFields, Overview],
);

export type Hit = {
  wine: FragmentOf<typeof WineFields>;
  snippet?: string;
  highlights?: { start: number; end: number }[];
  descriptors?: FragmentOf<typeof DescriptorFields>[];
};

type Place = { skip: number; after?: string | null };

export type Shelf = {
  overview: FragmentOf<typeof Overview>;
  hits: Hit[];
  next?: Place;
  /** True if the hits are in order of relevance. */
  ranked?: boolean;
  /** True if no wine had every word. */
  partial?: boolean;
  /** Why a search by meaning went by the words alone. */
  withoutMeaning?: string;
  answer?: Pick<ResultOf<typeof Ask>["ask"], "understood" | "ignored">;
};

function listed(wines: FragmentOf<typeof Listing> & Shelf["overview"]): Shelf {
  const { hasNextPage, endCursor } = wines.pageInfo;
  const hits = wines.nodes.map((wine) => ({ wine, descriptors: wine.descriptors }));
  return { overview: wines, hits, next: hasNextPage ? { skip: 0, after: endCursor } : undefined };
}

function ranked(overview: Shelf["overview"], hits: Hit[], { skip }: Place): Shelf {
  const more = skip + pageSize < Math.min(overview.totalCount, mostRanked);
  return { overview, hits, ranked: true, next: more ? { skip: skip + pageSize } : undefined };
}

async function list(filter: WineFilter, order: WineOrder | undefined, { after }: Place): Promise<Shelf> {
  return listed((await request(List, { filter, order, first: pageSize, after })).wines);
}

async function ask(question: string, { skip }: Place, filter?: WineFilter) {
  const variables = { question, filter, first: pageSize, skip };
  return (await cache.fetchQuery({ queryKey: ["ask", variables], queryFn: () => request(Ask, variables) })).ask;
}

/** Null if nothing of the question is understood. */
async function answer(
  question: string,
  filter: WineFilter,
  order: WineOrder | undefined,
  place: Place,
): Promise<Shelf | null> {
  const alone = await ask(question, place);
  if (alone.understood.length === 0) return null;
  if (!order && Object.keys(filter).length === 0) return { ...ranked(alone.wines, alone.hits, place), answer: alone };

  const narrowed = await list({ ...filter, and: [alone.filter as WineFilter] }, order, place);
  // `ask` lets a question overrule its filter, so its ranking serves only if it has kept what is ticked.
  const together = order ? null : await ask(question, place, filter);
  const kept = together?.wines.totalCount === narrowed.overview.totalCount;
  return { ...(kept ? ranked(narrowed.overview, together.hits, place) : narrowed), answer: alone };
}

async function search(
  text: string,
  filter: WineFilter,
  order: WineOrder | undefined,
  place: Place,
  meaning = 0,
): Promise<Shelf> {
  try {
    const { search: found } = await request(Search, { text, filter, order, meaning, first: pageSize, ...place });
    return { ...(order ? listed(found.wines) : ranked(found.wines, found.hits, place)), partial: found.partial };
  } catch (error) {
    if (meaning === 0 || !(error instanceof ApiError) || error.code !== "UNAVAILABLE") throw error;
    return { ...(await search(text, filter, order, place)), withoutMeaning: error.message };
  }
}

/** Text is a question if some of it is understood as one. If not, or if it has quotes, its words are searched for. */
async function load(choices: URLSearchParams, place: Place): Promise<Shelf> {
  const text = choices.get("q");
  const filter = filterOf(choices);
  const order = orders.get(choices.get("sort") ?? "")?.order;
  if (!text) return list(filter, order, place);
  if (choices.has("meaning")) return search(text, filter, order, place, meaningShare);

  const answered = !choices.has("words") && !text.includes('"') && (await answer(text, filter, order, place));
  return answered || search(text, filter, order, place);
}

export function useShelf(choices: URLSearchParams) {
  return useInfiniteQuery({
    queryKey: ["shelf", choices.toString()],
    queryFn: ({ pageParam }) => load(choices, pageParam),
    initialPageParam: { skip: 0 } as Place,
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
  });
}
