import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { Router } from "wouter";
import { App } from "./App";
import { cache } from "./api/hooks";
import { takeKeyFromLink } from "./api/key";
import { keyChanged } from "./api/session";
import { returnToPlace, startAtTop } from "./routes";

takeKeyFromLink();
// A sign-in link that is pasted into an open tab does not load the page again.
addEventListener("hashchange", () => takeKeyFromLink() && keyChanged());
addEventListener("popstate", returnToPlace);

createRoot(document.body.appendChild(document.createElement("div"))).render(
  <QueryClientProvider client={cache}>
    <Router aroundNav={startAtTop}>
      <App />
    </Router>
  </QueryClientProvider>,
);
