import { useState } from "react";
import { type FragmentOf, graphql } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { counted } from "../../format";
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
    sentiment { ...SentimentFields }
    predictions { ...PredictionFields }
  }`,
  [DescriptorFields, MentionFields, WindowFields, SentimentFields, PredictionFields],
);

const ReviewsQuery = graphql(
  `query Reviews($wine: ID!, $first: Int!) {
    reviews(filter: { wine: { id: [$wine] } }, first: $first) { totalCount nodes { ...ReviewFields } }
  }`,
  [ReviewFields],
);

const mostShown = 320;

export function Reviews({ id, vintage }: { id: string; vintage: number | null }) {
  const [first, setFirst] = useState(5);
  return (
    <Loaded result={useOperation(ReviewsQuery, { wine: id, first })}>
      {({ reviews: { totalCount, nodes } }) => (
        <Panel title={counted(totalCount, "review")}>
          {nodes.map((review) => (
            <Review key={review.id} review={review} vintage={vintage} />
          ))}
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

function Review({ review, vintage }: { review: FragmentOf<typeof ReviewFields>; vintage: number | null }) {
  const { text, points, score, scale, date, taster, publication, foods, mentions, drinkingWindow, sentiment } = review;
  const rating = score === null ? points !== null && `${points} points` : [score, scale].filter(Boolean).join(" of ");
  const unmarked = review.descriptors.filter(({ id }) => !mentions.some(({ descriptor }) => descriptor.id === id));
  return (
    <article className="review card stack">
      <div className="row">
        <p className="grow">
          <Trail terms={[taster, publication]} between=", " /> <span className="hint">{date}</span>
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
        <Predictions predictions={review.predictions} points={points} />
        {drinkingWindow && <DrinkingWindow window={drinkingWindow} vintage={vintage} />}
        {sentiment && <Sentiment {...sentiment} />}
      </div>
    </article>
  );
}
