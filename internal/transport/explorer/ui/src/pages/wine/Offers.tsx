import { type FragmentOf, graphql } from "../../api/graphql";
import { counted, figure } from "../../format";
import { DescriptorFields, Descriptors } from "../../parts/Descriptors";
import { Panel } from "../../parts/Panel";
import { Trail } from "../../parts/Trail";

export const OfferFields = graphql(
  `fragment OfferFields on OfferConnection {
    totalCount
    nodes { id price currency bottleMl pack inStock url description seller { id name } descriptors { ...DescriptorFields } }
  }`,
  [DescriptorFields],
);

export function Offers({ offers: { totalCount, nodes } }: { offers: FragmentOf<typeof OfferFields> }) {
  if (totalCount === 0) return null;
  return (
    <Panel title={counted(totalCount, "offer")} hint="The cheapest first, in the shops' own words.">
      {nodes.map(({ id, price, currency, bottleMl, pack, inStock, url, description, seller, descriptors }) => {
        const size = [pack && pack > 1 && `${pack} bottles`, bottleMl && `${figure(bottleMl)} ml`];
        return (
          <article key={id} className="card stack">
            <div className="row">
              <p className="grow">
                <Trail terms={[seller]} between="" />{" "}
                <span className="hint">{[...size, inStock ? "in stock" : "sold out"].filter(Boolean).join(" · ")}</span>
              </p>
              {price !== null && <strong>{[figure(price, 2), currency].join(" ")}</strong>}
            </div>
            {url && /^https?:/i.test(url) && (
              <a href={url} rel="noreferrer nofollow">
                See it in the shop
              </a>
            )}
            {description && <p>{description}</p>}
            {descriptors.length > 0 && <Descriptors descriptors={descriptors} />}
          </article>
        );
      })}
    </Panel>
  );
}
