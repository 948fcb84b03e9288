import type { Task } from "./api/graphql";

type Maybe = number | null | undefined;

const unknown = "–";

export function figure(value: Maybe, digits = 0): string {
  return value?.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? unknown;
}

export const dollars = (value: Maybe) => (value == null ? unknown : `$${figure(value, value % 1 ? 2 : 0)}`);

/** Rounding never makes a certainty. */
export function percent(share: Maybe): string {
  if (share == null) return unknown;
  if (share > 0.99 && share < 1) return ">99%";
  return share > 0 && share < 0.01 ? "<1%" : `${figure(share * 100)}%`;
}

export const counted = (count: number, noun: string) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const moment = (time: string) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Spells a name such as PRICE_BAND or undoImport for people. */
export const spelt = (value: string) =>
  value === "ROSE" ? "Rosé" : capitalised(value.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase());

const taskNames: Partial<Record<Task, string>> = {
  AT_LEAST_90: "90 points or more",
  AT_LEAST_95: "95 points or more",
  HOLD: "Worth holding",
  DRINK_FROM: "Years until ready",
  DRINK_UNTIL: "Years it will keep",
};

export const taskName = (task: Task) => taskNames[task] ?? spelt(task);
