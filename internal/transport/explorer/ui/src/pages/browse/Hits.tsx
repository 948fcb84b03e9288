import { Descriptors } from "../../parts/Descriptors";
import { Marked } from "../../parts/Marked";
import { WineItem } from "../../parts/WineList";
import type { Hit } from "./shelf";

export function Hits({ hits }: { hits: Hit[] }) {
  return (
    <ol className="wines">
      {hits.map(({ wine, reason, snippet, highlights = [], descriptors = [] }) => {
        const offer = wine.offers?.nodes[0];
        return (
          <WineItem key={wine.id} wine={wine} price={offer && (offer.convertedPrice ?? offer.price)}>
            {reason && <p className="reason hint">{reason.replace(`“${snippet}”`, "")}</p>}
            {snippet && snippet !== wine.title && (
              <p className="quote">
                <Marked text={snippet} spans={highlights} />
              </p>
            )}
            {descriptors.length > 0 && <Descriptors descriptors={flavoursFirst(descriptors).slice(0, 5)} />}
          </WineItem>
        );
      })}
    </ol>
  );
}

/** "Violet" says more of a wine than "balanced" does. */
function flavoursFirst(descriptors: NonNullable<Hit["descriptors"]>) {
  const isGeneral = ({ category }: (typeof descriptors)[number]) => Number(/^overall/i.test(category?.name ?? ""));
  return descriptors.toSorted((a, b) => isGeneral(a) - isGeneral(b));
}
