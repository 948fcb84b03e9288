import type { Shelf } from "./shelf";

/** Says what was made of the text in the box: an explanation, a refusal, or the constraints that apply. */
export function Reading({
  shelf: { answer, hits, partial, withoutMeaning },
  onWords,
}: {
  shelf: Shelf;
  onWords: () => void;
}) {
  if (withoutMeaning) return <p className="hint without-meaning">These match the words alone: {withoutMeaning}.</p>;
  if (!answer) return partial && <p className="hint">No wine has every word, so these have the most.</p>;
  const { intent, text, unmet, understood, ignored } = answer;
  return (
    <div className="understood">
      {(intent !== "FIND" || hits.length === 0) && (
        <p className="answer" role="status">
          {text}
        </p>
      )}
      <Phrases label="Understood" phrases={understood} />
      <Phrases label="Cannot be checked" phrases={unmet} />
      <p className="hint">
        {ignored.length > 0 && `Not used as a filter: ${ignored.join(", ")}. `}
        <button className="plain" type="button" onClick={onWords}>
          Search for the words instead
        </button>
      </p>
    </div>
  );
}

function Phrases({ label, phrases }: { label: string; phrases: string[] }) {
  if (phrases.length === 0) return null;
  return (
    <ul className="chips">
      <li className="label">{label}</li>
      {[...new Set(phrases)].map((phrase) => (
        <li key={phrase} className="chip">
          {phrase}
        </li>
      ))}
    </ul>
  );
}
