import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { ApiError, request } from "../../api/client";
import { type FragmentOf, graphql, type ResultOf, type WineFilter } from "../../api/graphql";
import { WheelFields } from "../../charts/Wheel";
import { DescriptorFields } from "../../parts/Descriptors";
import { WineFields } from "../../parts/WineList";
import { filterOf, orders } from "./choices";
import { type Counts, FacetFields } from "./Facets";

const pageSize = 20;
/** The API ranks no further than this. */
const mostRanked = 1000;
/** The share of a score that comes from likeness in meaning. */
const meaningShare = 0.5;

const Bottle = graphql(
  `fragment Bottle on Wine {
    ...WineFields
    offers(filter: $offer, first: 1) @include(if: $ofSeller) { nodes { price convertedPrice } }
  }`,
  [WineFields],
);

const Listing = graphql(
  `fragment Listing on WineConnection {
    ...WheelFields
    pageInfo { hasNextPage endCursor }
    nodes { ...Bottle descriptors { ...DescriptorFields } }
  }`,
  [Bottle, DescriptorFields, WheelFields],
);

const List = graphql(
  `query List($filter: WineFilter, $offer: OfferFilter, $ofSeller: Boolean!, $order: WineOrder, $first: Int!, $after: String) {
    wines(filter: $filter, orderBy: $order, first: $first, after: $after) { ...Listing ...FacetFields }
  }`,
  [Listing, FacetFields],
);

const Search = graphql(
  `query Search($text: String!, $filter: WineFilter, $offer: OfferFilter, $ofSeller: Boolean!, $order: WineOrder, $first: Int!, $skip: Int!, $after: String, $meaning: Float!) {
    search(text: $text, filter: $filter, first: $first, skip: $skip, meaning: $meaning) {
      partial
      hits { snippet highlights { start end } wine { ...Bottle } }
      wines(orderBy: $order, first: $first, after: $after) { ...Listing ...FacetFields }
    }
  }`,
  [Bottle, Listing, FacetFields],
);

const Ask = graphql(
  `query Ask($text: String!, $filter: WineFilter, $offer: OfferFilter, $ofSeller: Boolean!, $order: WineOrder, $first: Int!, $skip: Int!, $after: String) {
    ask(question: $text, within: $filter, first: $first, skip: $skip) {
      intent
      text
      unmet
      understood
      ignored
      filter
      hits { reason snippet highlights { start end } wine { ...Bottle } }
      wines(orderBy: $order, first: $first, after: $after) { ...Listing }
    }
  }`,
  [Bottle, Listing],
);

const Choices = graphql(`query Choices($filter: WineFilter) { wines(filter: $filter) { ...FacetFields } }`, [
  FacetFields,
]);

export type Hit = {
  wine: FragmentOf<typeof Bottle>;
  reason?: string;
  snippet?: string;
  highlights?: { start: number; end: number }[];
  descriptors?: FragmentOf<typeof DescriptorFields>[];
};

type Place = { skip: number; after?: string | null };

export type Shelf = {
  overview: FragmentOf<typeof WheelFields> & { facets?: Counts };
  hits: Hit[];
  next?: Place;
  /** True if the hits are in order of relevance. */
  ranked?: boolean;
  /** True if no wine had every word. */
  partial?: boolean;
  /** Why a search by meaning went by the words alone. */
  withoutMeaning?: string;
  answer?: Pick<ResultOf<typeof Ask>["ask"], "intent" | "text" | "unmet" | "understood" | "ignored">;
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

function variablesOf(choices: URLSearchParams, place: Place) {
  const filter = filterOf(choices);
  const order = orders.get(choices.get("sort") ?? "")?.order;
  const text = choices.get("q") ?? "";
  return { text, filter, offer: filter.offer, ofSeller: Boolean(filter.offer), order, first: pageSize, ...place };
}

type Variables = ReturnType<typeof variablesOf>;

async function ask(variables: Variables): Promise<Shelf> {
  const { ask: answer } = await request(Ask, variables);
  const shelf = { ...(variables.order ? listed(answer.wines) : ranked(answer.wines, answer.hits, variables)), answer };
  if (answer.intent === "NONE" || answer.unmet.length > 0) return shelf;
  // These facets look beyond what is ticked, to offer a second country, but never beyond what was asked.
  const filter = { ...variables.filter, and: [...(variables.filter.and ?? []), answer.filter as WineFilter] };
  return { ...shelf, overview: { ...shelf.overview, ...(await request(Choices, { filter })).wines } };
}

async function search(variables: Variables, meaning = 0): Promise<Shelf> {
  try {
    const { wines, hits, partial } = (await request(Search, { ...variables, meaning })).search;
    return { ...(variables.order ? listed(wines) : ranked(wines, hits, variables)), partial };
  } catch (error) {
    if (meaning === 0 || !(error instanceof ApiError) || error.code !== "UNAVAILABLE") throw error;
    return { ...(await search(variables)), withoutMeaning: error.message };
  }
}

/** The server decides what the text means, unless the visitor asks for its words, or quotes some. */
async function load(choices: URLSearchParams, place: Place): Promise<Shelf> {
  const variables = variablesOf(choices, place);
  if (!variables.text) return listed((await request(List, variables)).wines);
  if (choices.has("meaning")) return search(variables, meaningShare);
  return choices.has("words") || variables.text.includes('"') ? search(variables) : ask(variables);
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
