import { figure } from "../format";
import { seriesTint } from "../tints";
import { Bars } from "./Bars";

/** What counts for a wine in one colour, and what counts against it in another. */
export function SignedBars({ values }: { values: { name: string; value: number }[] }) {
  const bars = values.map(({ name, value }) => ({
    name,
    value,
    reading: `${value < 0 ? "−" : "+"}${figure(Math.abs(value), 2)}`,
    tint: seriesTint(value < 0 ? 0 : 1),
  }));
  return <Bars bars={bars} />;
}
