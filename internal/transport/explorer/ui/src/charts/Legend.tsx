import { seriesTint } from "../tints";

export function Legend({ names }: { names: string[] }) {
  return (
    <ul className="legend">
      {[...names.entries()].map(([place, name]) => (
        <li key={place} style={seriesTint(place)}>
          {name}
        </li>
      ))}
    </ul>
  );
}
