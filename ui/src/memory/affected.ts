import type { MemoryRecord } from "../lib/bindings.ts";
import { date } from "../lib/format.ts";
import { LIFECYCLES, STATES } from "../lib/labels.ts";
import { isInConflict, scopeName } from "./describe.ts";
import { forgetting as t } from "./messages.ts";

/** A memory in a list of what will be erased, told from others of the same words. */
export function asAffected(record: MemoryRecord) {
  const state = isInConflict(record) ? STATES.conflict : LIFECYCLES[record.lifecycle_state];
  const what = record.tier === "JOURNAL" ? t("inJournal") : state;
  return { text: record.fact, note: [what, scopeName(record.scope), date(record.created_at)].join(" · ") };
}
