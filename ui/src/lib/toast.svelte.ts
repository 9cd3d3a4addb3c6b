import { refusalOf } from "./api.ts";
import { reloadAll } from "./live.svelte.ts";
import { common } from "./messages.ts";
import { explain } from "./refusals/explain.ts";

export interface ToastAction {
  label: string;
  run: () => unknown;
  keys?: string;
}

export interface Toast {
  message: string;
  action?: ToastAction;
}

let current = $state.raw<Toast>();

/** Says what was just done, in place of the last such message. A bare function undoes it. */
export function announce(message: string, action?: ToastAction | (() => Promise<unknown>)) {
  const isUndo = typeof action === "function";
  current = { message, action: isUndo ? { label: common("undo"), run: action, keys: "u" } : action };
}

export function announceFailure(thrown: unknown) {
  announce(explain(refusalOf(thrown)));
}

/** Does work that has no place of its own to show a refusal in. */
export async function attempt(work: () => unknown) {
  try {
    await work();
  } catch (thrown) {
    announceFailure(thrown);
  }
  await reloadAll();
}

export function currentToast() {
  return current;
}

export async function runToastAction() {
  const action = current?.action;
  dismissToast();
  if (action) await attempt(action.run);
}

export function dismissToast() {
  current = undefined;
}
