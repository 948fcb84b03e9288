// What the visitor has chosen lives in the address, such as /?q=peppery&country=France&price=20-30.
import type { WineFilter, WineOrder } from "../../api/graphql";

export const nameChoices = ["style", "country", "region", "variety", "winery", "taster", "food"] as const;
export const rangeChoices = ["price", "points"] as const;
export const filterChoices = [...nameChoices, ...rangeChoices, "descriptor", "publication"] as const;

export type ChoiceName = (typeof filterChoices)[number];

export const orders = new Map<string, { name: string; order: WineOrder }>([
  ["points", { name: "Most points", order: { field: "POINTS", direction: "DESC" } }],
  ["value", { name: "Best value", order: { field: "VALUE", direction: "DESC" } }],
  ["cheap", { name: "Lowest price", order: { field: "PRICE", direction: "ASC" } }],
  ["dear", { name: "Highest price", order: { field: "PRICE", direction: "DESC" } }],
  ["young", { name: "Youngest", order: { field: "VINTAGE", direction: "DESC" } }],
  ["old", { name: "Oldest", order: { field: "VINTAGE", direction: "ASC" } }],
]);

type Band = { gte?: number; lt?: number };

/** Spells the band of a facet's filter as "20-30", "-10" or "200-". */
export function bandOf(filter: unknown): string {
  const [band] = Object.values(filter as Record<string, Band>);
  return `${band?.gte ?? ""}-${band?.lt ?? ""}`;
}

export function readBand(text: string): Band {
  const [gte, lt] = text.split("-").map((end) => Number(end) || undefined);
  return { gte, lt };
}

export function filterOf(choices: URLSearchParams): WineFilter {
  const filter: WineFilter = Object.fromEntries([
    ...nameChoices.filter((name) => choices.has(name)).map((name) => [name, choices.getAll(name)]),
    ...rangeChoices.filter((name) => choices.has(name)).map((name) => [name, readBand(choices.get(name) ?? "")]),
  ]);
  if (choices.has("descriptor")) filter.descriptors = { all: choices.getAll("descriptor") };
  if (choices.has("publication")) filter.review = { publication: choices.getAll("publication") };
  return filter;
}

/** The choices with one value added or taken away. A range has one value at most. */
export function toggled(choices: URLSearchParams, name: string, value: string): URLSearchParams {
  const next = new URLSearchParams(choices);
  if (next.has(name, value)) next.delete(name, value);
  else if (rangeChoices.some((range) => range === name)) next.set(name, value);
  else next.append(name, value);
  return next;
}
