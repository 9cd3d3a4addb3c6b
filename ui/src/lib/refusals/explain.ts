// Words the core's refusals. Each area has a file here, with a message for each of its reasons.
// A message may name the refusal's fields. A cause or a refusal among them is worded first.

import type { Cause, Reason, Refusal } from "../bindings.ts";
import { locale, translator } from "../i18n.svelte.ts";
import { ARGUMENT } from "./argument.ts";
import { causeOf } from "./causes.ts";
import { HEADLINES } from "./headlines.ts";
import { CLIENTS } from "./clients.ts";
import { DRAFT } from "./draft.ts";
import { EXPORT } from "./export.ts";
import { IMPORT } from "./import.ts";
import { LEARNING } from "./learning.ts";
import { MEMORY } from "./memory.ts";
import { PROJECT } from "./project.ts";
import { SERVICE } from "./service.ts";
import { SYNC } from "./sync.ts";
import { TEXT } from "./text.ts";
import { UPKEEP } from "./upkeep.ts";
import { VAULT } from "./vault.ts";

type Area = Exclude<Reason["area"], "call">;

const AREAS: Record<Area, ReturnType<typeof translator<string>>> = {
  argument: translator<string>(ARGUMENT),
  clients: translator<string>(CLIENTS),
  draft: translator<string>(DRAFT),
  export: translator<string>(EXPORT),
  import: translator<string>(IMPORT),
  learning: translator<string>(LEARNING),
  memory: translator<string>(MEMORY),
  project: translator<string>(PROJECT),
  service: translator<string>(SERVICE),
  sync: translator<string>(SYNC),
  text: translator<string>(TEXT),
  upkeep: translator<string>(UPKEEP),
  vault: translator<string>(VAULT),
};

/** The reason and the remedy, in the window's language. */
export function explain({ error_code, why }: Refusal): string {
  // Only agents are told more of these.
  if (why.area === "call") return HEADLINES[error_code];
  const fields = Object.entries(why).map(([name, value]) => [name, worded(value)] as const);
  return AREAS[why.area](why.reason, Object.fromEntries(fields));
}

function worded(value: unknown): string | number {
  if (typeof value === "number" || typeof value === "string") return value;
  if (Array.isArray(value)) return new Intl.ListFormat(locale.tag).format(value.map(String));
  if (typeof value === "boolean") return String(value);
  if (!value) return "none";
  return typeof value === "object" && "why" in value ? explain(value as Refusal) : causeOf(value as Cause);
}
