// Sends the owner's decisions, says what came of them, and keeps the way back.

import { onMount } from "svelte";
import { SvelteMap } from "svelte/reactivity";
import { call } from "../lib/api.ts";
import type {
  Actionable,
  Decision,
  MemoryId,
  MemoryRecord,
  RecordId,
  Refusal,
  Scope,
  Undo,
  Undoable,
} from "../lib/bindings.ts";
import { useCommands } from "../lib/commands.svelte.ts";
import { reloadAll } from "../lib/live.svelte.ts";
import { common } from "../lib/messages.ts";
import { explain } from "../lib/refusals/explain.ts";
import { announce, announceFailure, currentToast, runToastAction } from "../lib/toast.svelte.ts";
import { scopeName, targetOf } from "./describe.ts";
import { outcome, t } from "./messages.ts";

export type Offered = Actionable<MemoryRecord>;

const MOST_UNDOS = 100;

let undos = $state.raw<{ undo: Undo; memory: MemoryId | undefined }[]>([]);
let underWay = $state(0);
let showUndone: ((id: MemoryId) => void) | undefined;
/** What each decided revision became, so that the next key need not wait for the lists to reload. */
const successors = new SvelteMap<RecordId, Offered>();

export function isDeciding() {
  return underWay > 0;
}

/** The record as the owner's decisions have left it. */
export function latest(record: Offered): Offered {
  const next = successors.get(record.record_id);
  return next ? latest(next) : record;
}

async function deciding<Value>(work: () => Promise<Value>) {
  underWay += 1;
  try {
    return await work();
  } finally {
    underWay -= 1;
  }
}

function report(message: string, undo: Undo | null, memory: MemoryId | undefined) {
  if (undo) undos = [...undos.slice(1 - MOST_UNDOS), { undo, memory }];
  else dropUndos();
  announce(message, undo ? undoLast : undefined);
}

/** Waits for a write, and returns the memory that it leaves. An undo goes back to `shown`, if given. */
export function save<Saved extends MemoryRecord>(
  message: string,
  request: Promise<Undoable<Saved>>,
  shown?: MemoryRecord,
) {
  return deciding(async () => {
    const { outcome: record, undo } = await request;
    const hasEnded = ["HISTORICAL", "QUARANTINED"].includes(record.lifecycle_state);
    const where = hasEnded ? "" : ` ${t("inScope", { scope: scopeName(record.scope) })}`;
    report(message + where, undo, (shown ?? record).memory_id);
    void reloadAll();
    return record;
  });
}

/** Waits for a change to the revision `shown`, and returns what it became. */
export function settle(shown: MemoryRecord, message: string, request: Promise<Undoable<Offered>>) {
  const noted = request.then((answer) => {
    if (shown.record_id !== answer.outcome.record_id) successors.set(shown.record_id, answer.outcome);
    return answer;
  });
  return save(message, noted, shown);
}

/** Decides on the revisions that were shown, and on no others. */
export async function decide(records: MemoryRecord[], decision: Decision) {
  const [first] = records;
  if (first && records.length === 1) {
    const message = outcomeOf(decision, 1);
    return settle(first, message, call("decide", { target: targetOf(first), decision }));
  }
  await deciding(async () => {
    const { outcome: refusals, undo } = await call("decide_each", {
      targets: records.map(targetOf),
      decision,
    });
    const count = records.length - refusals.length;
    await reloadAll();
    const done = count > 0 ? [outcomeOf(decision, count)] : [];
    if (count > 0 && decision.kind === "move")
      done.push(t("inScope", { scope: scopeName(decision as Scope) }));
    report(withRefusals(done.join(" "), refusals), undo, first?.memory_id);
  });
}

function outcomeOf(decision: Decision, count: number) {
  if (decision.kind !== "private") return outcome(decision.kind, { count });
  return outcome(decision.private ? "private" : "notPrivate", { count });
}

function withRefusals(message: string, refusals: Refusal[]) {
  const [first] = refusals;
  if (!first) return message;
  return [message, t("leftAsTheyWere", { count: refusals.length }), explain(first)].join(" ").trim();
}

/** After what cannot be undone, an undo would take back some earlier, unrelated action. */
export function dropUndos() {
  undos = [];
}

async function undoLast() {
  const last = undos.at(-1);
  if (!last || isDeciding()) return;
  await deciding(async () => {
    try {
      const refusals = await call("undo", { undo: last.undo });
      undos = undos.filter((other) => other !== last);
      await reloadAll();
      if (last.memory) showUndone?.(last.memory);
      announce(withRefusals(refusals.length < last.undo.length ? t("undone") : "", refusals));
    } catch (thrown) {
      announceFailure(thrown);
    }
  });
}

/** Offers undo on the calling screen, which `show` takes to what was undone. */
export function useUndo(show: (id: MemoryId) => void) {
  onMount(() => {
    showUndone = show;
    return () => {
      if (showUndone === show) showUndone = undefined;
      successors.clear();
    };
  });
  useCommands(() => {
    // While a toast offers to undo something, a merge for instance, that is what the keys mean.
    const run = currentToast()?.action?.keys === "u" ? runToastAction : undos.length > 0 && undoLast;
    return run ? [{ label: common("undo"), keys: ["u", "$mod+z"], run }] : [];
  });
}
