import type { KeyboardEvent } from "react";

/** What Safari reports for the Enter that ends a composition, having already cleared `isComposing`. */
const IME_KEY_CODE = 229;

/** Neither shifted nor meant for an input method. */
export function isPlainKey({ shiftKey, nativeEvent }: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else tells that Enter apart in Safari.
  return !(nativeEvent.isComposing || nativeEvent.keyCode === IME_KEY_CODE || shiftKey);
}

/** A phone's keyboard has no Shift+Enter, so there Enter starts a new line. */
export function submits({ key }: KeyboardEvent): boolean {
  return key === "Enter" && !matchMedia("(pointer: coarse)").matches;
}
