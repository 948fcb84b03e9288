import "./charts.css";
import { curveLinearClosed, lineRadial, pointRadial } from "d3-shape";
import { useState } from "react";
import { type FragmentOf, graphql } from "../api/graphql";
import { figure, spelt } from "../format";
import { Choice } from "../parts/Panel";
import { seriesTint } from "../tints";
import { Legend } from "./Legend";

export const ProfileFields = graphql(`
  fragment ProfileFields on SenseProfile {
    scores { vision smell taste touch }
    chances { vision smell taste touch }
  }
`);

type Shape = { name: string; profile: FragmentOf<typeof ProfileFields> | null | undefined };

const senses = ["vision", "smell", "taste", "touch"] as const;
const radius = 100;
const angle = (index: number) => (2 * Math.PI * index) / senses.length;
const outline = lineRadial<number>()
  .angle((_, index) => angle(index))
  .radius((value) => value * radius)
  .curve(curveLinearClosed);

const scales = {
  Chances: "The chance that a note speaks of each sense, from 0 to 1.",
  Scores: "The weight that each sense’s model gives to the words, from 0 to 1.",
};

/** Sense profiles over one another. */
export function Radar({ shapes }: { shapes: Shape[] }) {
  const [scale, setScale] = useState<keyof typeof scales>("Chances");
  const drawn = shapes.flatMap(({ name, profile }) => {
    const figures = scale === "Scores" ? profile?.scores : profile?.chances;
    return figures ? [{ name, figures }] : [];
  });
  const inWords = drawn.map(
    ({ name, figures }) => `${name}: ${senses.map((sense) => `${sense} ${figure(figures[sense], 2)}`).join(", ")}`,
  );
  return (
    <div className="radar stack tight">
      <svg className="chart" viewBox="-160 -128 320 256" role="img" aria-label={inWords.join("; ")}>
        {[0.25, 0.5, 0.75, 1].map((ring) => (
          <circle key={ring} className="grid" r={ring * radius} />
        ))}
        <path className="grid" d={`M${-radius} 0H${radius}M0 ${-radius}V${radius}`} />
        {senses.map((sense, index) => {
          const [x, y] = pointRadial(angle(index), radius);
          return (
            <text key={sense} x={x * 1.27} y={y * 1.15} textAnchor="middle" dy="0.35em">
              {spelt(sense)}
            </text>
          );
        })}
        {[...drawn.entries()].reverse().map(([place, { figures }]) => (
          <path
            key={place}
            className="shape"
            style={seriesTint(place)}
            d={outline(senses.map((sense) => figures[sense])) ?? ""}
          >
            <title>{inWords[place]}</title>
          </path>
        ))}
      </svg>
      <Legend names={drawn.map(({ name }) => name)} />
      <div className="row">
        <Choice label="Scale" options={["Chances", "Scores"]} value={scale} onChange={setScale} />
        <p className="hint grow">{scales[scale]}</p>
      </div>
    </div>
  );
}
