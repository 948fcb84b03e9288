import { type FragmentOf, graphql } from "../api/graphql";

export const FactFields = graphql(`
  fragment FactFields on Wine {
    id
    title
    designation
    vintage
    nonVintage
    style
    alcohol
    winery { id name }
    varieties { id name }
    region { path { id name } }
    origins { field origin }
  }
`);

export type WineFacts = FragmentOf<typeof FactFields>;

const names = (terms: { name: string }[]) => terms.map(({ name }) => name).join(", ");

/** A wine's facts as a curator types them. An unknown one is empty. */
export function factsOf(wine: WineFacts) {
  const path = wine.region?.path ?? [];
  return {
    winery: wine.winery?.name ?? "",
    designation: wine.designation ?? "",
    vintage: wine.nonVintage ? "NV" : String(wine.vintage ?? ""),
    varieties: names(wine.varieties),
    country: names(path.slice(0, 1)),
    region: names(path.slice(1)),
    style: wine.style ?? "",
    alcohol: String(wine.alcohol ?? ""),
  };
}
