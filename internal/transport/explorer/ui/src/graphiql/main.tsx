import "graphiql/style.css";
import "./style.css";
import { createGraphiQLFetcher } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import { createRoot } from "react-dom/client";
import { authorization, takeKeyFromLink } from "../api/key";
import { starters } from "./starters";

takeKeyFromLink();

const fetcher = createGraphiQLFetcher({
  url: "/graphql",
  headers: authorization(),
  enableIncrementalDelivery: false,
  subscriptionUrl: `${location.origin.replace(/^http/, "ws")}/graphql`,
  // What is typed under Headers is laid over these.
  wsConnectionParams: authorization(),
});

createRoot(document.body.appendChild(document.createElement("main"))).render(
  <GraphiQL fetcher={fetcher} defaultTabs={starters.map((query) => ({ query }))}>
    <GraphiQL.Logo>
      <a className="graphiql-logo-link" href="/">
        winegraph
      </a>
    </GraphiQL.Logo>
  </GraphiQL>,
);
