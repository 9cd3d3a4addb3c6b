// What the window shows of the vault, kept up to date.

import { refusalOf } from "./api.ts";
import type { Refusal } from "./bindings.ts";
import { reloader } from "./reloader.ts";

export interface Live<Value> {
  /** The last answer. It stays while the next one loads, and if that fails. */
  readonly value: Value | undefined;
  readonly refusal: Refusal | undefined;
}

let reloads: (() => Promise<void>)[] = [];

export async function reloadAll() {
  await Promise.all(reloads.map((reload) => reload()));
}

/** Loads now, whenever `input` changes and whenever the vault does, for as long as its component lives. */
export function live<Value, Input = undefined>(
  load: (input: Input) => Promise<Value>,
  input: () => Input = () => undefined as Input,
): Live<Value> {
  let value = $state.raw<Value>();
  let refusal = $state.raw<Refusal>();
  let wanted: Input;

  const reload = reloader(async () => {
    try {
      value = await load(wanted);
      refusal = undefined;
    } catch (thrown) {
      refusal = refusalOf(thrown);
    }
  });

  $effect(() => {
    wanted = input();
    reloads = [...reloads, reload];
    void reload();
    return () => (reloads = reloads.filter((other) => other !== reload));
  });

  return {
    get value() {
      return value;
    },
    get refusal() {
      return refusal;
    },
  };
}
