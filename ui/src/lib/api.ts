// The only module that knows of Tauri.

import { invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import { getCurrentWebview } from "@tauri-apps/api/webview";
import { open, save } from "@tauri-apps/plugin-dialog";
import type { Calls, Refusal } from "./bindings.ts";

const SLOW_MILLISECONDS = 300;

let slowCalls = 0;
let tellOfSlowCalls: ((areAny: boolean) => void) | undefined;

/** Rejects with a `Refusal`. */
export async function call<Name extends keyof Calls>(name: Name, input: Calls[Name]["input"]) {
  const wait = { isSlow: false };
  const timer = setTimeout(() => {
    wait.isSlow = true;
    if (++slowCalls === 1) tellOfSlowCalls?.(true);
  }, SLOW_MILLISECONDS);
  try {
    return await invoke<Calls[Name]["output"]>("call", { name, input });
  } finally {
    clearTimeout(timer);
    if (wait.isSlow && --slowCalls === 0) tellOfSlowCalls?.(false);
  }
}

/** Says when some call has begun to take long, and when none does any more. */
export function onSlowCalls(listener: (areAny: boolean) => void) {
  tellOfSlowCalls = listener;
}

/** Whatever was thrown, as something that can be shown. */
export function refusalOf(thrown: unknown): Refusal {
  const isRefusal = typeof thrown === "object" && thrown !== null && "error_code" in thrown;
  if (isRefusal) return thrown as Refusal;
  const cause = { kind: "other", text: String(thrown) } as const;
  return { error_code: "BACKEND_UNAVAILABLE", why: { area: "vault", reason: "unavailable", cause } };
}

export async function onChanged(changed: () => void) {
  await listen("changed", changed);
}

/** Returns the way to stop listening. */
export function onFileDrop(dropped: (paths: string[]) => void, hovering?: (isOver: boolean) => void) {
  const listening = getCurrentWebview().onDragDropEvent(({ payload }) => {
    if (payload.type === "over") return;
    hovering?.(payload.type === "enter" && payload.paths.length > 0);
    if (payload.type === "drop" && payload.paths.length > 0) dropped(payload.paths);
  });
  return () => void listening.then((stop) => stop());
}

export function chooseFolder() {
  return open({ directory: true });
}

export async function choosePaths(kind: "files" | "folder") {
  return (await open({ multiple: true, directory: kind === "folder" })) ?? [];
}

/** Asks where to write a new file, suggesting `name`. */
export function chooseSavePath(name: string) {
  return save({ defaultPath: name });
}
