import { Link } from "wouter";
import { ApiError } from "../../api/client";
import { graphql, type ResultOf } from "../../api/graphql";
import { useOperation } from "../../api/hooks";
import { figure, percent } from "../../format";
import { Marked } from "../../parts/Marked";
import { Panel } from "../../parts/Panel";
import { Empty, Loaded } from "../../parts/States";
import { toPage } from "../../routes";

const AttentionQuery = graphql(`
  query Attention($text: String!) {
    analyze(text: $text) { attention { text start weight words { start end weight } } }
  }
`);

type Sentences = NonNullable<ResultOf<typeof AttentionQuery>["analyze"]["attention"]>;

export function Attention({ text }: { text: string }) {
  const result = useOperation(AttentionQuery, { text });
  return (
    <Panel title="Attention" hint="The words and sentences that a neural network heeded.">
      {result.error instanceof ApiError && result.error.code === "NOT_FOUND" ? (
        <Empty title="No attention network yet">
          Train <code>han</code> on the <Link href={toPage("models")}>Models</Link> page to see where it looks.
        </Empty>
      ) : (
        <Loaded result={result}>{({ analyze }) => <HeatMap sentences={analyze.attention ?? []} />}</Loaded>
      )}
    </Panel>
  );
}

function HeatMap({ sentences }: { sentences: Sentences }) {
  const lines = sentences.map(({ start, weight, text, words }) => {
    const spans = words.map((word) => ({
      start: word.start - start,
      end: word.end - start,
      share: word.weight * weight,
    }));
    return { start, weight, text, spans };
  });
  const hottest = Math.max(...lines.flatMap(({ spans }) => spans.map(({ share }) => share)));
  const mark = (word: string, { share }: { share: number }) => (
    <mark style={{ "--heat": share / hottest }} title={`${figure(share * 100, 1)}% of the attention`}>
      {word}
    </mark>
  );
  return (
    <ol className="attention">
      {lines.map(({ start, weight, text, spans }) => (
        <li key={start}>
          <span className="hint">{percent(weight)}</span>
          <p className="note">
            <Marked text={text} spans={spans} mark={mark} />
          </p>
        </li>
      ))}
    </ol>
  );
}
