import "./Browse.css";
import { Link, useLocation, useSearchParams } from "wouter";
import { Wheel } from "../../charts/Wheel";
import { counted } from "../../format";
import { Descriptors } from "../../parts/Descriptors";
import { Finder } from "../../parts/Finder";
import { Marked } from "../../parts/Marked";
import { Empty, Loaded } from "../../parts/States";
import { WineItem } from "../../parts/WineList";
import { toBrowse, toPage, useTitle } from "../../routes";
import { Chosen } from "./Chosen";
import { orders, toggled } from "./choices";
import { Facets } from "./Facets";
import { type Hit, type Shelf, useShelf } from "./shelf";

const examples = ["a spicy red under $30, not oaky", "crisp white for oysters", "Italian, 92+, with cherry"];

export function Browse() {
  const [, navigate] = useLocation();
  const [choices, setChoices] = useSearchParams();
  const text = choices.get("q") ?? "";
  const result = useShelf(choices);
  const toggle = (name: string, value: string) => setChoices(toggled(choices, name, value));
  useTitle(text);

  function choose(changes: Record<string, string>) {
    const next = new URLSearchParams(choices);
    for (const [name, value] of Object.entries(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setChoices(next);
  }

  return (
    <>
      <header className="opening stack">
        <h1>
          Find a wine by <em>how it tastes</em>
        </h1>
        <Finder
          label="Search for a wine, or ask in plain words"
          initial={text}
          onText={(q) => choose({ q, words: "", sort: "" })}
          onPick={(id) => navigate(toPage(id))}
        />
        <ul className="chips">
          <li className="hint">Try</li>
          {examples.map((q) => (
            <li key={q}>
              <Link className="chip" href={toBrowse({ q })}>
                {q}
              </Link>
            </li>
          ))}
        </ul>
      </header>
      {result.error && choices.size > 0 && <Link href={toBrowse()}>Start again</Link>}
      <Loaded result={result}>
        {({ pages, pages: [shelf] }) => {
          if (!shelf) return null;
          if (shelf.overview.totalCount === 0 && choices.size === 0) {
            return (
              <Empty title="The cellar is empty">
                <Link href={toPage("data")}>Import a file of reviews</Link> to fill it.
              </Empty>
            );
          }
          return (
            <div className="browse">
              <Facets facets={shelf.overview.facets} choices={choices} toggle={toggle} />
              <section className="results stack tight" aria-label="Wines">
                <div className="row">
                  <h2 className="grow" aria-live="polite">
                    {counted(shelf.overview.totalCount, "wine")}
                  </h2>
                  <select
                    aria-label="Order"
                    value={choices.get("sort") ?? ""}
                    onChange={(event) => choose({ sort: event.target.value })}
                  >
                    {text && (shelf.ranked || choices.has("sort")) && <option value="">Best match</option>}
                    {[...orders].map(([value, { name }]) => (
                      <option key={value} value={value}>
                        {name}
                      </option>
                    ))}
                  </select>
                </div>
                <Reading shelf={shelf} onWords={() => choose({ words: "1" })} />
                {text && (
                  <label className="row hint">
                    <input
                      type="checkbox"
                      name="meaning"
                      checked={choices.has("meaning")}
                      onChange={(event) => choose({ meaning: event.target.checked ? "1" : "" })}
                    />
                    Search by meaning, whatever the words
                  </label>
                )}
                <Chosen choices={choices} toggle={toggle} />
                <Hits hits={pages.flatMap(({ hits }) => hits)} />
                {result.hasNextPage && (
                  <button type="button" onClick={() => result.fetchNextPage({ cancelRefetch: false })}>
                    {result.isFetchingNextPage ? "Loading…" : "Show more"}
                  </button>
                )}
              </section>
              {shelf.overview.totalCount > 0 && (
                <section className="flavours stack tight">
                  <h2>What they taste of</h2>
                  <Wheel wines={shelf.overview} onPick={(name) => toggle("descriptor", name)} />
                </section>
              )}
            </div>
          );
        }}
      </Loaded>
    </>
  );
}

/** Says what was made of the text in the box. */
function Reading({ shelf: { answer, partial, withoutMeaning }, onWords }: { shelf: Shelf; onWords: () => void }) {
  if (withoutMeaning) return <p className="hint without-meaning">These match the words alone: {withoutMeaning}.</p>;
  if (!answer) return partial && <p className="hint">No wine has every word, so these have the most.</p>;
  return (
    <div className="understood">
      <ul className="chips">
        <li className="label">Understood</li>
        {[...new Set(answer.understood)].map((phrase) => (
          <li key={phrase} className="chip">
            {phrase}
          </li>
        ))}
      </ul>
      <p className="hint">
        {answer.ignored.length > 0 && `Not used as a filter: ${answer.ignored.join(", ")}. `}
        <button className="plain" type="button" onClick={onWords}>
          Search for the words instead
        </button>
      </p>
    </div>
  );
}

function Hits({ hits }: { hits: Hit[] }) {
  if (hits.length === 0) return <Empty title="No wine matches">Lift a filter, or use fewer words.</Empty>;
  return (
    <ol className="wines">
      {hits.map(({ wine, snippet, highlights = [], descriptors = [] }) => (
        <WineItem key={wine.id} wine={wine}>
          {snippet && snippet !== wine.title && (
            <p className="quote">
              <Marked text={snippet} spans={highlights} />
            </p>
          )}
          {descriptors.length > 0 && <Descriptors descriptors={flavoursFirst(descriptors).slice(0, 5)} />}
        </WineItem>
      ))}
    </ol>
  );
}

/** "Violet" says more of a wine than "balanced" does. */
function flavoursFirst(descriptors: NonNullable<Hit["descriptors"]>) {
  const isGeneral = ({ category }: (typeof descriptors)[number]) => Number(/^overall/i.test(category?.name ?? ""));
  return descriptors.toSorted((a, b) => isGeneral(a) - isGeneral(b));
}
