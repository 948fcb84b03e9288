import type { ComponentType } from "react";
import { Link, useLocation } from "wouter";
import { graphql } from "./api/graphql";
import { useOperation } from "./api/hooks";
import { setCurrency } from "./format";
import { Atlas } from "./pages/Atlas";
import { Analyse } from "./pages/analyse/Analyse";
import { Browse } from "./pages/browse/Browse";
import { Curate } from "./pages/curate/Curate";
import { Data } from "./pages/data/Data";
import { Cypher } from "./pages/graph/Cypher";
import { Graph } from "./pages/graph/Graph";
import { Models } from "./pages/models/Models";
import { NodePage } from "./pages/NodePage";
import { Account } from "./parts/SignIn";
import { toBrowse, toPage } from "./routes";

const pages: { name: string; path: string; Page: ComponentType }[] = [
  { name: "Browse", path: toBrowse(), Page: Browse },
  { name: "Atlas", path: toPage("atlas"), Page: Atlas },
  { name: "Analyse", path: toPage("analyse"), Page: Analyse },
  { name: "Graph", path: toPage("graph"), Page: Graph },
  { name: "Cypher", path: toPage("cypher"), Page: Cypher },
  { name: "Data", path: toPage("data"), Page: Data },
  { name: "Curate", path: toPage("curate"), Page: Curate },
  { name: "Models", path: toPage("models"), Page: Models },
];

const Currency = graphql(`query Currency { currency }`);

export function App() {
  const { data } = useOperation(Currency, {});
  if (data) setCurrency(data.currency);
  const [location] = useLocation();
  const current = pages.find(({ path }) => path === location);

  return (
    <>
      <header className="masthead">
        <a className="skip" href="#main">
          Skip to the content
        </a>
        <Link className="brand" href={toBrowse()}>
          <img src="/explore/assets/icon.svg" alt="" width={26} height={26} />
          winegraph
        </Link>
        <nav aria-label="Pages">
          {pages.map((page) => (
            <Link key={page.path} href={page.path} aria-current={page === current ? "page" : undefined}>
              {page.name}
            </Link>
          ))}
          <a href="/graphiql">GraphiQL</a>
        </nav>
        <Account />
      </header>
      <main id="main" tabIndex={-1}>
        {current ? <current.Page /> : <NodePage key={location} id={location.slice(toPage("").length)} />}
      </main>
      <footer className="colophon">
        Everything here comes from the public <a href="/graphiql">GraphQL API</a>. Senses, sentiment, drinking windows
        and predictions are inferred from the notes. <a href="/explore/assets/licences.txt">Licences</a>
      </footer>
    </>
  );
}
