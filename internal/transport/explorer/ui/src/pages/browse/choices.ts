// What the visitor has chosen lives in the address, such as /?q=peppery&country=France&price=20-30.
import type { WineFilter, WineOrder } from "../../api/graphql";

export const nameChoices = ["style", "country", "region", "variety", "winery", "taster", "food"] as const;
export const tasteChoices = ["sweetness", "body", "tannin", "acidity", "oak"] as const;
export const rangeChoices = ["price", "points", ...tasteChoices] as const;
const otherChoices = ["descriptor", "mention", "blendedWith", "publication", "seller"] as const;
export const filterChoices = [...nameChoices, ...rangeChoices, ...otherChoices] as const;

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
  const { taste, ...others } = filter as { taste?: Record<string, Band> };
  const [band] = Object.values<Band>(taste ?? others);
  return `${band?.gte ?? ""}-${band?.lt ?? ""}`;
}

export function readBand(text: string): Band {
  const [gte, lt] = text.split("-").map((end) => Number(end) || undefined);
  return { gte, lt };
}

export function filterOf(choices: URLSearchParams): WineFilter {
  const read = (names: readonly string[], value: (name: string) => unknown) =>
    Object.fromEntries(names.filter((name) => choices.has(name)).map((name) => [name, value(name)]));
  const band = (name: string) => readBand(choices.get(name) ?? "");
  const filter: WineFilter = {
    ...read(nameChoices, (name) => choices.getAll(name)),
    ...read(["price", "points"], band),
  };
  if (tasteChoices.some((name) => choices.has(name))) filter.taste = read(tasteChoices, band);
  if (choices.has("descriptor")) filter.descriptors = { all: choices.getAll("descriptor") };
  if (choices.has("mention")) filter.mentions = choices.getAll("mention");
  if (choices.has("blendedWith")) filter.and = [{ variety: choices.getAll("blendedWith") }];
  if (choices.has("publication")) filter.review = { publication: choices.getAll("publication") };
  if (choices.has("seller")) filter.offer = { seller: choices.getAll("seller"), inStock: true };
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
