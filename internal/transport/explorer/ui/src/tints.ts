import type { CSSProperties } from "react";

declare module "react" {
  interface CSSProperties {
    [variable: `--${string}`]: string | number;
  }
}

/** Colours for things that need only differ, such as the shapes of a radar chart. */
const series = ["#c0365c", "#2a8f96", "#c98a12", "#7565cf", "#558f3a", "#d9622b", "#4a7fc9", "#a8619f"];

export const seriesTint = (index: number): CSSProperties => ({ "--tint": series[index % series.length] ?? "" });

// Matched by their beginnings, since wheels spell their categories differently.
const categories = Object.entries({
  fruit: "#d23c62",
  flor: "#b565c9",
  spic: "#e2652a",
  herb: "#4f9f4a",
  wood: "#a06632",
  caramel: "#e0a422",
  earth: "#7a8450",
  meat: "#a33a30",
  nut: "#c4925c",
  pungent: "#2aa39b",
  micro: "#b8b03a",
  chem: "#5583d4",
  oxid: "#bf7420",
  overall: "#8783a8",
});

/** A category's place round the wheel, or -1. */
export const wheelOrder = (category: string) =>
  categories.findIndex(([start]) => category.toLowerCase().startsWith(start));

/** The colour of a wheel category, which its descriptors wear on every page. */
export function categoryTint(category = "overall"): CSSProperties {
  const known = categories[wheelOrder(category)];
  return known ? { "--tint": known[1] } : seriesTint(category.length + category.charCodeAt(0));
}
