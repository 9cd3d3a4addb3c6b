import { call } from "../lib/api.ts";
import type { Decision, MemoryRecord, Target } from "../lib/bindings.ts";
import { count } from "../lib/format.ts";
import { announce } from "../lib/toast.svelte.ts";
import { targetOf } from "./describe.ts";

const OUTCOMES: Record<Decision["kind"], string> = {
  approve: "Approved. Agents can now recall it.",
  reject: "Rejected.",
  reverify: "Confirmed as still true.",
  mark_stale: "Marked stale. It waits in Review.",
  retire: "Retired. It stays in History.",
  restore: "Restored.",
};

/** Decides on the revision shown, says so, and offers to undo what can be restored. */
export async function decide(record: MemoryRecord, decision: Decision) {
  const decided = await call("decide", { target: targetOf(record), decision });
  const isUndoable = decision.kind === "reject" || decision.kind === "retire";
  announce(OUTCOMES[decision.kind], isUndoable ? () => decide(decided, { kind: "restore" }) : undefined);
}

/** Undoes the rejection of these revisions, except where something else has happened since. */
export async function restoreRejected(rejected: Target[]) {
  const revisions = new Set(rejected.map((target) => target.record_id));
  const { items } = await call("list", { listing: { state: "history" } });
  const targets = items
    .filter(
      ({ action, parent_record_id: parent }) => action === "rejected" && parent && revisions.has(parent),
    )
    .map(targetOf);
  const refusals = await call("decide_each", { targets, decision: { kind: "restore" } });
  announce(`Restored ${count(targets.length - refusals.length, "fact")}.`);
}
