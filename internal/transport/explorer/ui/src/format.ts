import type { Origin, Task } from "./api/graphql";

type Maybe = number | null | undefined;

const unknown = "–";

export function figure(value: Maybe, digits = 0): string {
  return value?.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? unknown;
}

let currency = "USD";

/** Sets the graph's currency, which all its prices are in. */
export function setCurrency(code: string): void {
  currency = code;
}

export const money = (value: Maybe) =>
  value?.toLocaleString("en", { style: "currency", currency, maximumFractionDigits: value % 1 ? 2 : 0 }) ?? unknown;

/** Rounding never makes a certainty. */
export function percent(share: Maybe): string {
  if (share == null) return unknown;
  if (share > 0.99 && share < 1) return ">99%";
  return share > 0 && share < 0.01 ? "<1%" : `${figure(share * 100)}%`;
}

export const counted = (count: number, noun: string) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const moment = (time: string) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** Today's date where the visitor is, as the API spells one. */
export const today = () => new Date().toLocaleDateString("sv");

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Spells a name such as PRICE_BAND or undoImport for people. */
export const spelt = (value: string) =>
  value === "ROSE" ? "Rosé" : capitalised(value.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase());

const taskNames: Partial<Record<Task, string>> = {
  AT_LEAST_90: "90 points or more",
  AT_LEAST_95: "95 points or more",
  HOLD: "Worth holding",
  DRINK_FROM: "Ready, in years from the vintage",
  DRINK_UNTIL: "Keeps, in years from the vintage",
};

export const taskName = (task: Task) => taskNames[task] ?? spelt(task);

export const originNames: Record<Origin, string> = {
  CURATED: "Set by a curator",
  STATED: "Stated by a source",
  TITLE: "Read from the title",
  APPELLATION: "Follows from the place",
  PREDICTED: "Predicted from the note",
  NOTES: "From its notes",
  TYPICAL: "Typical of its kind",
};
