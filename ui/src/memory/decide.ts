import { call } from "../lib/api.ts";
import type { Decision, MemoryRecord } from "../lib/bindings.ts";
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
