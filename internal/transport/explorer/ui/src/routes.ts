import { useEffect } from "react";
import type { AroundNavHandler } from "wouter";

type Parameters = Record<string, string>;

const withQuery = (path: string, parameters?: Parameters) =>
  parameters ? `${path}?${new URLSearchParams(parameters)}` : path;

export const toBrowse = (parameters?: Parameters) => withQuery("/", parameters);

/** The address of a named page, or of the page of the node with this ID. */
export const toPage = (nameOrId: string, parameters?: Parameters) =>
  withQuery(`/explore/${encodeURIComponent(nameOrId)}`, parameters);

/** A link to another page starts at its top, for the eye and the keyboard. Back keeps the browser's own scrolling. */
export const startAtTop: AroundNavHandler = (navigate, to, options) => {
  const from = location.pathname;
  navigate(to, options);
  if (location.pathname === from) return;
  document.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
};

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · winegraph` : "winegraph";
  }, [title]);
}
