import "./Analyse.css";
import { useState } from "react";
import { graphql } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { ProfileFields, Radar } from "../../charts/Radar";
import { SignedBars } from "../../charts/SignedBars";
import { spelt, today } from "../../format";
import { MentionFields, Note } from "../../parts/Descriptors";
import {
  DrinkingWindow,
  PredictionFields,
  Predictions,
  Sentiment,
  SentimentFields,
  WindowFields,
} from "../../parts/Inferences";
import { Panel } from "../../parts/Panel";
import { Empty, Loaded } from "../../parts/States";
import { useTitle } from "../../routes";
import { useSettled } from "../../settled";
import { useStored } from "../../stored";
import { Attention } from "./Attention";

const Analyze = graphql(
  `query Analyze($text: String!, $date: Date!) {
    analyze(text: $text, date: $date) {
      mentions { ...MentionFields }
      foods
      drinkingWindow { ...WindowFields }
      sentiment { ...SentimentFields }
      aspects { aspect score }
      senseProfile { ...ProfileFields }
      predictions { ...PredictionFields drivers(first: 6) { term weight } }
    }
  }`,
  [MentionFields, WindowFields, SentimentFields, ProfileFields, PredictionFields],
);

const example =
  "Deep garnet, with a haunting nose of violets, black cherry, garrigue and forest floor. The palate is concentrated " +
  "yet elegant, its velvety tannins and bright acidity carrying licorice and graphite into a long finish, with no " +
  "oak in sight. Superb with lamb. Drink 2028–2040.";

export function Analyse() {
  const [draft, setDraft] = useStored("note", example);
  const text = useSettled(draft, 250);
  useTitle("Analyse a note");
  return (
    <>
      <header className="stack">
        <h1>Analyse a note</h1>
        <p className="lede">
          Paste a tasting note, or write one. It is read as you type, as a tasting of today, and is not added to the
          graph.
        </p>
        <textarea
          className="draft"
          aria-label="Tasting note"
          rows={3}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
      </header>
      {text.trim() ? (
        <Analysis text={text} />
      ) : (
        <Empty title="Nothing to read yet">Say how it looks, smells, tastes and feels.</Empty>
      )}
    </>
  );
}

function Analysis({ text }: { text: string }) {
  const result = useOperation(Analyze, { text, date: today() });
  // Offsets belong to the text that was answered, which lags behind the one that is being typed.
  const [answered, setAnswered] = useState(text);
  if (!result.isPlaceholderData && answered !== text) setAnswered(text);
  return (
    <Loaded result={result}>
      {({ analyze: { mentions, foods, drinkingWindow, sentiment, aspects, senseProfile, predictions } }) => (
        <div className="split">
          <div className="stack loose">
            <Panel title="Descriptors" hint={mentions.length === 0 && "No word of it is on the wheel."}>
              <Note text={answered} mentions={mentions} />
              {foods.length > 0 && <p>Goes with {foods.join(", ")}.</p>}
            </Panel>
            <Panel title="Predictions" hint={predictions.length === 0 && "No promoted model has an answer."}>
              <div className="gauges">
                <Predictions predictions={predictions} />
                {drinkingWindow && <DrinkingWindow window={drinkingWindow} />}
              </div>
              <Drivers drivers={predictions.find(({ task }) => task === "POINTS")?.drivers ?? []} />
            </Panel>
            <Attention text={answered} />
          </div>
          <div className="stack loose">
            {senseProfile && (
              <Panel title="Senses">
                <Radar shapes={[{ name: "This note", profile: senseProfile }]} />
              </Panel>
            )}
            {sentiment && (
              <Panel title="Opinion">
                <Sentiment {...sentiment} />
                <SignedBars values={aspects.map(({ aspect, score }) => ({ name: spelt(aspect), value: score }))} />
              </Panel>
            )}
          </div>
        </div>
      )}
    </Loaded>
  );
}

function Drivers({ drivers }: { drivers: { term: string; weight: number }[] }) {
  if (drivers.length === 0) return null;
  return (
    <div className="stack tight">
      <h3 className="label">What moved the points</h3>
      <SignedBars values={drivers.map(({ term, weight }) => ({ name: term, value: weight }))} />
    </div>
  );
}
