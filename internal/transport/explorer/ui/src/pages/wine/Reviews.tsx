import { useState } from "react";
import { type FragmentOf, graphql } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { Gauge } from "../../charts/Gauge";
import { counted, figure } from "../../format";
import { DescriptorFields, Descriptors, MentionFields, Note } from "../../parts/Descriptors";
import {
  DrinkingWindow,
  PredictionFields,
  Predictions,
  Sentiment,
  SentimentFields,
  WindowFields,
} from "../../parts/Inferences";
import { Panel } from "../../parts/Panel";
import { Loaded } from "../../parts/States";
import { Trail } from "../../parts/Trail";

const ReviewFields = graphql(
  `fragment ReviewFields on Review {
    id
    text
    points
    score
    scale
    date
    taster { id name }
    publication { id name }
    foods { id name }
    descriptors { ...DescriptorFields }
    mentions { ...MentionFields }
    drinkingWindow { ...WindowFields }
    predictedWindow { from: fromYear until: untilYear }
    sentiment { ...SentimentFields }
    predictions { ...PredictionFields }
  }`,
  [DescriptorFields, MentionFields, WindowFields, SentimentFields, PredictionFields],
);

const ReviewsQuery = graphql(
  `query Reviews($wine: ID!, $first: Int!) {
    reviews(filter: { wine: { id: [$wine] } }, first: $first) { totalCount nodes { ...ReviewFields } }
    wines(filter: { id: [$wine] }) { nodes { consensus { points low high reviews } } }
  }`,
  [ReviewFields],
);

const mostShown = 320;

export function Reviews({ id, vintage }: { id: string; vintage: number | null }) {
  const [first, setFirst] = useState(20);
  return (
    <Loaded result={useOperation(ReviewsQuery, { wine: id, first })}>
      {({ reviews: { totalCount, nodes }, wines }) => (
        <Panel title={counted(totalCount, "review")}>
          <Consensus consensus={wines.nodes[0]?.consensus} />
          <div className="critics">
            {nodes.map((review) => (
              <Review key={review.id} review={review} vintage={vintage} />
            ))}
          </div>
          {first < Math.min(totalCount, mostShown) && (
            <button type="button" onClick={() => setFirst(first * 4)}>
              Show more
            </button>
          )}
        </Panel>
      )}
    </Loaded>
  );
}

function Consensus({
  consensus,
}: {
  consensus?: { points: number; low: number; high: number; reviews: number } | null;
}) {
  if (!consensus || consensus.reviews < 2) return null;
  const { points, low, high, reviews } = consensus;
  return (
    <Gauge
      name="Consensus"
      reading={`${figure(points, 1)} points`}
      hint={`Likely ${figure(low, 1)}–${figure(high, 1)}, from ${counted(reviews, "score")}, allowing for how high each critic marks`}
      ends={[Math.floor(Math.min(80, low)), 100]}
      band={[low, high]}
      dot={points}
    />
  );
}

function Review({ review, vintage }: { review: FragmentOf<typeof ReviewFields>; vintage: number | null }) {
  const { text, points, score, scale, date, taster, publication, foods, mentions, drinkingWindow, sentiment } = review;
  const rating = score === null ? points !== null && `${points} points` : [score, scale].filter(Boolean).join(" of ");
  const { predictedWindow } = review;
  // With a vintage, the predicted window says the same in calendar years.
  const predictions = review.predictions.filter(({ task }) => vintage === null || !task.startsWith("DRINK_"));
  const unmarked = review.descriptors.filter(({ id }) => !mentions.some(({ descriptor }) => descriptor.id === id));
  return (
    <article className="review card stack">
      <div className="row">
        <p className="grow">
          <Trail terms={[taster, publication]} between=", " /> <time className="hint">{date}</time>
        </p>
        <strong>{rating}</strong>
      </div>
      {text ? <Note text={text} mentions={mentions} /> : <p className="hint">This review has no note.</p>}
      {unmarked.length > 0 && <Descriptors descriptors={unmarked} />}
      {foods.length > 0 && (
        <p>
          Goes with <Trail terms={foods} between=", " />.
        </p>
      )}
      <div className="gauges">
        <Predictions predictions={predictions} points={points} />
        {drinkingWindow && <DrinkingWindow window={drinkingWindow} vintage={vintage} />}
        {(predictedWindow?.from || predictedWindow?.until) && (
          <DrinkingWindow name="Predicted window" window={predictedWindow} vintage={vintage} />
        )}
        {sentiment && <Sentiment {...sentiment} />}
      </div>
    </article>
  );
}
