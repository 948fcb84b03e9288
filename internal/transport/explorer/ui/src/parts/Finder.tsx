import "./Finder.css";
import { useMutation } from "@tanstack/react-query";
import { type KeyboardEvent, useId, useState } from "react";
import { request } from "../api/client";
import { graphql, type Kind, type ResultOf } from "../api/graphql";
import { useOperation } from "../api/hooks";
import { counted } from "../format";
import { useSettled } from "../settled";
import { Marked } from "./Marked";

const Suggest = graphql(`
  query Suggest($prefix: String!, $kinds: [Kind!]) {
    suggest(prefix: $prefix, kinds: $kinds, first: 8) {
      label
      highlights { start end }
      wineCount
      node { id __typename }
    }
  }
`);

type Suggestion = ResultOf<typeof Suggest>["suggest"][number];

type Props = {
  label: string;
  initial?: string;
  kinds?: Kind[];
  onPick: (id: string) => void;
  /** Takes text for which no suggestion was chosen. Without it, the first suggestion is taken. */
  onText?: (text: string) => void;
};

/** A box that completes the names of nodes, by the ARIA combobox pattern. */
export function Finder({ label, initial = "", kinds, onPick, onText }: Props) {
  const id = useId();
  const [text, setText] = useState(initial);
  const [open, setOpen] = useState(false);
  const [active, setActive] = useState(-1);
  const [given, setGiven] = useState(initial);
  if (given !== initial) {
    setGiven(initial);
    setText(initial);
  }
  const prefix = useSettled(text.trim(), 80);
  const wanted = open && prefix !== "";
  const { data } = useOperation(Suggest, { prefix, kinds }, { enabled: wanted });
  const suggestions = (wanted && data?.suggest) || [];
  // What is on show may be for the text of a moment ago.
  const first = useMutation({
    mutationFn: async () => (await request(Suggest, { prefix: text.trim(), kinds })).suggest[0] ?? null,
    onSuccess: (suggestion) => suggestion && finish(suggestion),
  });

  function finish(chosen: Suggestion | undefined) {
    setOpen(false);
    setActive(-1);
    if (!chosen) return onText?.(text.trim());
    setText(initial);
    onPick(chosen.node.id);
  }

  function move(event: KeyboardEvent) {
    if (event.key === "Escape") setOpen(false);
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    setOpen(true);
    setActive(Math.max(-1, Math.min(suggestions.length - 1, active + (event.key === "ArrowDown" ? 1 : -1))));
  }

  return (
    <form
      className="finder"
      onSubmit={(event) => {
        event.preventDefault();
        if (onText || suggestions[active]) finish(suggestions[active]);
        else if (text.trim()) first.mutate();
      }}
    >
      <input
        role="combobox"
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={suggestions.length > 0}
        aria-controls={id}
        aria-activedescendant={suggestions[active] && `${id}-${active}`}
        placeholder={label}
        autoComplete="off"
        enterKeyHint="search"
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          first.reset();
          setOpen(true);
          setActive(-1);
        }}
        onKeyDown={move}
        onBlur={() => setOpen(false)}
      />
      {onText && (
        <button className="primary" type="submit">
          Find
        </button>
      )}
      {(first.error || first.data === null) && (
        <p className="hint" role="alert">
          {first.error?.message ?? "Nothing has that name."}
        </p>
      )}
      <div id={id} role="listbox" aria-label="Suggestions" hidden={suggestions.length === 0}>
        {suggestions.map((suggestion, index) => (
          <div
            key={suggestion.node.id}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => {
              event.preventDefault();
              finish(suggestion);
            }}
          >
            <span>
              <Marked text={suggestion.label} spans={suggestion.highlights} />
            </span>
            <span className="hint">
              {suggestion.node.__typename}
              {suggestion.node.__typename !== "Wine" && ` · ${counted(suggestion.wineCount, "wine")}`}
            </span>
          </div>
        ))}
      </div>
    </form>
  );
}
