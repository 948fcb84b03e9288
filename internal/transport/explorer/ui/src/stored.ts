import { useState } from "react";

/** State that outlasts Back and a reload, until the tab closes. */
export function useStored<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const slot = `winegraph.state.${name}`;
  const [value, setValue] = useState<Value>(() => JSON.parse(sessionStorage.getItem(slot) ?? "null") ?? initial);
  function store(next: Value) {
    setValue(next);
    sessionStorage.setItem(slot, JSON.stringify(next));
  }
  return [value, store];
}
