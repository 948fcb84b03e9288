import "./charts.css";
import { scaleLinear } from "d3-scale";

type Range = readonly [number, number];

type Props = {
  name: string;
  reading: string;
  hint: string;
  ends: Range;
  band: Range;
  /** An estimate. */
  dot?: number | null;
  /** A fact to hold it against. */
  tick?: number | null;
};

/** A reading in words, over its place on a scale. */
export function Gauge({ name, reading, hint, ends, band, dot, tick }: Props) {
  const place = scaleLinear(ends, [0, 100]).clamp(true);
  return (
    <div className="gauge">
      <p className="label">{name}</p>
      <p className="reading">{reading}</p>
      <div className="track" aria-hidden="true">
        <span className="band" style={{ left: `${place(band[0])}%`, right: `${100 - place(band[1])}%` }} />
        {tick != null && <span className="tick" style={{ left: `${place(tick)}%` }} />}
        {dot != null && <span className="dot" style={{ left: `${place(dot)}%` }} />}
      </div>
      <p className="hint">{hint}</p>
    </div>
  );
}
