import "./Place.css";
import { type FragmentOf, graphql } from "../../api/graphql";
import { Trail } from "../../parts/Trail";

export const PlaceFields = graphql(`
  fragment PlaceFields on Region { within { id name } children { id name } knownFor { id name } }
`);

/** A place's neighbours in the gazetteer. */
export function Place({ place: { within, children, knownFor } }: { place: FragmentOf<typeof PlaceFields> }) {
  const lists = Object.entries({ "Lies within": within, "Its grapes": knownFor, Contains: children });
  return (
    <dl className="place">
      {lists
        .filter(([, terms]) => terms.length > 0)
        .map(([name, terms]) => (
          <div key={name}>
            <dt className="label">{name}</dt>
            <dd>
              <Trail terms={terms} between=", " />
            </dd>
          </div>
        ))}
    </dl>
  );
}
