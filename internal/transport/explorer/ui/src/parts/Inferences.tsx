import { type FragmentOf, graphql } from "../api/graphql";
import { Gauge } from "../charts/Gauge";
import { capitalised, counted, figure, percent, spelt, taskName } from "../format";

export const PredictionFields = graphql(`
  fragment PredictionFields on Prediction { task value low high probability label heldOut model { name } }
`);

type Prediction = FragmentOf<typeof PredictionFields>;

export function Predictions({ predictions, points }: { predictions: Prediction[]; points?: number | null }) {
  return predictions.map((prediction) => {
    const { task, value, low, high, probability, label, heldOut, model } = prediction;
    const source = `by ${model.name}${heldOut ? "" : ", which learnt from this review"}`;
    if (task === "POINTS" && value !== null) {
      const actual = points == null ? "" : `, given ${points}`;
      return (
        <Gauge
          key={task}
          name="Predicted points"
          reading={`${figure(value, 1)}${actual}`}
          hint={low === null ? source : `Likely ${figure(low)}–${figure(high)}, ${source}`}
          ends={[Math.floor(Math.min(80, low ?? value, points ?? 80)), 100]}
          band={[low ?? value, high ?? value]}
          dot={value}
          tick={points}
        />
      );
    }
    const chance = label ? `${label.replace(/^[A-Z]+$/, spelt)}, ${percent(probability)}` : percent(probability);
    return (
      <Gauge
        key={task}
        name={taskName(task)}
        reading={value === null ? chance : figure(value, 1)}
        hint={source}
        ends={value === null ? [0, 1] : [0, Math.max(30, high ?? value)]}
        band={value === null ? [0, probability ?? 0] : [low ?? value, high ?? value]}
        dot={value}
      />
    );
  });
}

export const WindowFields = graphql(
  `fragment WindowFields on DrinkingWindow { from until fromNow fromInYears untilInYears }`,
);

type Window = Partial<FragmentOf<typeof WindowFields>>;

type WindowProps = { name?: string; window: Window; vintage?: number | null };

export function DrinkingWindow({ name = "Drinking window", window, vintage }: WindowProps) {
  const { from, until, fromNow, fromInYears, untilInYears } = window;
  const now = new Date().getFullYear();
  if (fromInYears != null || untilInYears != null) return <UndatedWindow {...window} />;
  const years = [now, vintage, from, until].filter((year) => year != null);
  const ends = [Math.min(...years), Math.max(...years) + 2] as const;
  const start = from ?? (fromNow ? "On release" : null);
  const reading =
    start && until ? `${start} to ${until}` : until ? `Until ${until}` : start === from ? `From ${from}` : "On release";
  const state = until && until < now ? "has closed" : from && from > now ? "has yet to open" : "is open";
  return (
    <Gauge
      name={name}
      reading={reading}
      hint={until || !fromNow ? `In ${now}, it ${state}` : "The note says to drink it now"}
      ends={ends}
      band={[from ?? ends[0], until ?? (fromNow ? (from ?? ends[0]) + 1 : ends[1])]}
      tick={now}
    />
  );
}

/** A window that counts from a tasting whose date is unknown. */
function UndatedWindow({ from, until, fromInYears, untilInYears }: Window) {
  const after = (years?: number | null) => (years == null ? null : `${counted(years, "year")} on`);
  const [start, end] = [from ?? after(fromInYears), until ?? after(untilInYears)];
  const last = Math.max(20, fromInYears ?? 0, untilInYears ?? 0);
  return (
    <Gauge
      name="Drinking window"
      reading={capitalised([start && `from ${start}`, end && `until ${end}`].filter(Boolean).join(", "))}
      hint="Counted from the tasting, which has no date"
      ends={[0, last]}
      band={[fromInYears ?? 0, untilInYears ?? last]}
    />
  );
}

export const SentimentFields = graphql(`fragment SentimentFields on Sentiment { score polarity }`);

export function Sentiment({ score, polarity }: FragmentOf<typeof SentimentFields>) {
  return (
    <Gauge
      name="Sentiment"
      reading={spelt(polarity)}
      hint={`${figure(score, 2)}, between −1 and 1`}
      ends={[-1, 1]}
      band={[Math.min(0, score), Math.max(0, score)]}
      dot={score}
    />
  );
}
