import "./charts.css";
import type { CSSProperties } from "react";
import { Link } from "wouter";

export type Bar = { name: string; value: number; reading: string; href?: string; tint?: CSSProperties };

export function Bars({ bars }: { bars: Bar[] }) {
  const most = Math.max(...bars.map(({ value }) => Math.abs(value)));
  return (
    <ul className="bars">
      {bars.map(({ name, value, reading, href, tint }) => (
        <li key={href ?? name} style={tint}>
          {href ? <Link href={href}>{name}</Link> : <span>{name}</span>}
          <span className="bar" style={{ width: `${(100 * Math.abs(value)) / most}%` }} />
          <span className="hint">{reading}</span>
        </li>
      ))}
    </ul>
  );
}
