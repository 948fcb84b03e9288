import { useEffect } from "react";
import type { AroundNavHandler } from "wouter";

type Parameters = Record<string, string>;

const withQuery = (path: string, parameters?: Parameters) =>
  parameters ? `${path}?${new URLSearchParams(parameters)}` : path;

export const toBrowse = (parameters?: Parameters) => withQuery("/", parameters);

/** The address of a named page, or of the page of the node with this ID. */
export const toPage = (nameOrId: string, parameters?: Parameters) =>
  withQuery(`/explore/${encodeURIComponent(nameOrId)}`, parameters);

/** A link to another page starts at its top, for the eye and the keyboard. */
export const startAtTop: AroundNavHandler = (navigate, to, options) => {
  const from = location.pathname;
  history.replaceState({ top: scrollY }, "");
  navigate(to, options);
  if (location.pathname === from) return;
  document.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
};

/** Scrolls back to where a page was left. The browser tries that once, before the page has grown to its height. */
export function returnToPlace({ state }: PopStateEvent): void {
  if (typeof state?.top !== "number") return;
  const growth = new ResizeObserver(() => {
    scrollTo(0, state.top);
    if (scrollY >= Math.floor(state.top)) growth.disconnect();
  });
  growth.observe(document.body);
  for (const takeOver of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(takeOver, () => growth.disconnect(), { once: true });
  }
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · winegraph` : "winegraph";
  }, [title]);
}
