import { isDialogOpen } from "./dialogs.ts";

/** The key of a shortcut, in lower case, unless the press belongs to a field, a dialog or the system. */
export function shortcutOf(event: KeyboardEvent) {
  const isInField = event.target instanceof Element && event.target.matches("input, textarea, select");
  const isTaken = isInField || event.ctrlKey || event.metaKey || event.altKey || isDialogOpen();
  return isTaken ? undefined : event.key.toLowerCase();
}

const STEPS: Partial<Record<string, number>> = { arrowdown: 1, j: 1, arrowup: -1, k: -1 };

/** The item that `key` moves to from `current`, if it is a key that moves. */
export function stepThrough<Item>(items: Item[], current: Item | undefined, key = "") {
  const step = STEPS[key];
  if (step === undefined) return undefined;
  const index = current === undefined ? -1 : items.indexOf(current);
  return items[Math.min(Math.max(index + step, 0), items.length - 1)];
}
