// What can be done at this moment: by key, from the palette, and as the shortcuts sheet lists it.

import type { LucideIcon } from "@lucide/svelte";
import { onMount } from "svelte";
import { isDialogOpen } from "./dialogs.ts";
import { isInField, isPressOf } from "./keys.ts";

export interface Command {
  label: string;
  /** Further words that find it in the palette. */
  topics?: string;
  /** In tinykeys' syntax, such as "a" or "$mod+k". Of several, hints show the first. */
  keys?: string | string[];
  /** Without it, the keys are handled elsewhere and only listed. */
  run?: () => unknown;
  icon?: LucideIcon;
  /** Whether holding the key runs it again and again. */
  repeats?: boolean;
  /** Whether the key works while the cursor is in a field. */
  inFields?: boolean;
  /** Keeps it out of the palette. */
  keysOnly?: boolean;
}

type CommandScope = "screen" | "everywhere";

type Source = { scope: CommandScope; list: () => Command[] };

let sources = $state.raw<Source[]>([]);
/** A teardown reads state as it was before the update, and would drop what mounted in that update. */
let mounted: Source[] = [];

/** Offers commands for as long as the calling component lives. The latest to ask for a key gets it. */
export function useCommands(list: () => Command[], scope: CommandScope = "screen") {
  onMount(() => {
    const source = { scope, list };
    sources = mounted = [source, ...mounted];
    return () => (sources = mounted = mounted.filter((other) => other !== source));
  });
}

export function commandsOf(scope: CommandScope) {
  return sources.filter((source) => source.scope === scope).flatMap((source) => source.list());
}

export function keysOf({ keys = [] }: Command) {
  return [keys].flat();
}

export function runShortcut(event: KeyboardEvent) {
  if (event.defaultPrevented || event.isComposing || isDialogOpen()) return;
  const command = [...commandsOf("screen"), ...commandsOf("everywhere")]
    .filter(({ run, inFields }) => run && (inFields || !isInField(event)))
    .find((command) => keysOf(command).some((keys) => isPressOf(keys, event)));
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || command.repeats) command.run?.();
}
