import "./Browse.css";
import { Link, useLocation, useSearchParams } from "wouter";
import { graphql } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { Wheel } from "../../charts/Wheel";
import { counted } from "../../format";
import { Finder } from "../../parts/Finder";
import { Empty, Loaded, Problem } from "../../parts/States";
import { toBrowse, toPage, useTitle } from "../../routes";
import { Chosen } from "./Chosen";
import { orders, toggled } from "./choices";
import { Facets } from "./Facets";
import { Hits } from "./Hits";
import { Reading } from "./Reading";
import { useShelf } from "./shelf";

const examples = ["a spicy red under $30, not oaky", "crisp white for oysters", "what does Chablis taste like?"];

const Abilities = graphql(`query Abilities { hasEmbeddings sellers(first: 100) { nodes { id name } } }`);

export function Browse() {
  const [, navigate] = useLocation();
  const [choices, setChoices] = useSearchParams();
  const text = choices.get("q") ?? "";
  const result = useShelf(choices);
  const abilities = useOperation(Abilities, {}).data;
  const sellers = abilities?.sellers.nodes ?? [];
  const seller = sellers.find(({ id, name }) => choices.has("seller", id) || choices.has("seller", name));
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
      {result.error && !result.data && choices.size > 0 && <Link href={toBrowse()}>Start again</Link>}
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
                  {sellers.length > 0 && (
                    <select
                      aria-label="Seller"
                      value={seller?.id ?? ""}
                      onChange={(event) => choose({ seller: event.target.value })}
                    >
                      <option value="">Any seller, or none</option>
                      {sellers.map(({ id, name }) => (
                        <option key={id} value={id}>
                          In stock at {name}
                        </option>
                      ))}
                    </select>
                  )}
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
                {text && (abilities?.hasEmbeddings || choices.has("meaning")) && (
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
                <Chosen facets={shelf.overview.facets} choices={choices} toggle={toggle} />
                <Hits hits={pages.flatMap(({ hits }) => hits)} />
                {shelf.hits.length === 0 && !shelf.answer && (
                  <Empty title="No wine matches">Lift a filter, or use fewer words.</Empty>
                )}
                {result.isFetchNextPageError && <Problem error={result.error} retry={result.fetchNextPage} />}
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
