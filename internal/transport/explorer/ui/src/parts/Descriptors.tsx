import "./Descriptors.css";
import { Link } from "wouter";
import { type FragmentOf, graphql } from "../api/graphql";
import { toPage } from "../routes";
import { categoryTint } from "../tints";
import { Marked } from "./Marked";

export const DescriptorFields = graphql(`
  fragment DescriptorFields on Descriptor { id name category { name } }
`);

export function Descriptors({ descriptors }: { descriptors: FragmentOf<typeof DescriptorFields>[] }) {
  return (
    <ul className="chips">
      {descriptors.map(({ id, name, category }) => (
        <li key={id}>
          <Link className="chip tinted" style={categoryTint(category?.name)} href={toPage(id)}>
            {name}
          </Link>
        </li>
      ))}
    </ul>
  );
}

export const MentionFields = graphql(`
  fragment MentionFields on Mention {
    start
    end
    negated
    descriptor { id name gloss subcategory { name } category { name } }
  }
`);

type Mention = FragmentOf<typeof MentionFields>;

function explain({ negated, descriptor: { name, category, subcategory } }: Mention): string {
  const place = [category?.name, subcategory?.name, name].filter(Boolean).join(" › ");
  return negated ? `Denied: ${place}` : place;
}

/** A tasting note with its descriptors in the colours of the wheel, and their jargon explained. */
export function Note({ text, mentions }: { text: string; mentions: Mention[] }) {
  const glossed = new Map(
    mentions.flatMap(({ descriptor }) => (descriptor.gloss ? [[descriptor.id, descriptor]] : [])),
  );
  const mark = (words: string, mention: Mention) => (
    <Link
      className={mention.negated ? "mention denied" : "mention"}
      style={categoryTint(mention.descriptor.category?.name)}
      href={toPage(mention.descriptor.id)}
      title={explain(mention)}
    >
      {words}
    </Link>
  );
  return (
    <>
      <p className="note">
        <Marked text={text} spans={mentions} mark={mark} />
      </p>
      {glossed.size > 0 && (
        <dl className="glossary">
          {[...glossed.values()].map(({ id, name, gloss, category }) => (
            <div key={id} style={categoryTint(category?.name)}>
              <dt>{name}</dt> <dd>{gloss}</dd>
            </div>
          ))}
        </dl>
      )}
    </>
  );
}
