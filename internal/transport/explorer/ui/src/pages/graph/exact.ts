// JavaScript's numbers round large integers, and cannot tell 5.0 from 5. Cypher's can.
type Raw = { rawJSON: string };

const json = JSON as unknown as {
  parse(text: string, reviver: (key: string, value: unknown, context?: { source?: string }) => unknown): unknown;
  rawJSON(text: string): Raw;
  isRawJSON?(value: unknown): boolean;
};

/** Parses JSON so that it is written again with each number as it was spelt. */
export const parseExactly = (text: string) =>
  json.parse(text, (_, value, { source } = {}) =>
    typeof value === "number" && source && source !== String(value) ? json.rawJSON(source) : value,
  );

export const isExactNumber = (value: unknown): value is Raw => json.isRawJSON?.(value) ?? false;
