import type { KeyboardEvent } from "react";

/** Makes a group in an SVG act as a button, which its `title` element names. */
export function pressable(press: () => void) {
  return {
    role: "button",
    tabIndex: 0,
    onClick: press,
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      press();
    },
  };
}
