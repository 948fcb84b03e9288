import { Fragment, type ReactNode } from "react";

type Span = { start: number; end: number };

type Props<S> = { text: string; spans: readonly S[]; mark?: (text: string, span: S) => ReactNode };

/** Plain text with some spans marked. A span that overlaps an earlier one is left out. */
export function Marked<S extends Span>({ text, spans, mark = (part) => <mark>{part}</mark> }: Props<S>) {
  // The API counts code points, and a JavaScript string counts UTF-16 units.
  const points = [...text];
  const slice = (start: number, end?: number) => points.slice(start, end).join("");
  const parts: ReactNode[] = [];
  let done = 0;
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (span.start < done) continue;
    parts.push(
      slice(done, span.start),
      <Fragment key={span.start}>{mark(slice(span.start, span.end), span)}</Fragment>,
    );
    done = span.end;
  }
  return [...parts, slice(done)];
}
