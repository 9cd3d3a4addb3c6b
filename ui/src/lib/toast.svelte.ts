export interface Toast {
  message: string;
  undo?: () => Promise<unknown>;
}

let current = $state.raw<Toast>();

/** Says what was just done, in place of the last such message. */
export function announce(message: string, undo?: Toast["undo"]) {
  current = { message, undo };
}

export function currentToast() {
  return current;
}

export function dismissToast() {
  current = undefined;
}
