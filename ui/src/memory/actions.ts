// The buttons and keys for what the core offers on some memories.

import type { Decision, MemoryRecord, Operation } from "../lib/bindings.ts";
import { openDialog } from "../lib/dialogs.ts";
import { number } from "../lib/format.ts";
import { decide, type Offered } from "./decide.svelte.ts";
import EditDialog from "./EditDialog.svelte";
import { t } from "./messages.ts";
import RejectDialog from "./RejectDialog.svelte";
import ScopeDialog from "./ScopeDialog.svelte";
import ShelfLifeDialog from "./ShelfLifeDialog.svelte";
import { decideOrAsk } from "./side-effects.ts";

export interface Action {
  label: string;
  keys?: string;
  run: () => unknown;
  /** Where its button stands. Without one, it has only its key, or a button among the details. */
  place?: "primary" | "main" | "footer";
}

interface Setting {
  /** Whether the memories were ticked, so that each action says how many it takes. */
  isBulk?: boolean;
  inReview?: boolean;
  /** Hears of the memory that holds the fact after a change. */
  onsaved?: (record: MemoryRecord) => void;
}

export function actionsOn(records: Offered[], { isBulk, inReview, onsaved }: Setting): Action[] {
  const offering = (operation: Operation) => records.filter(({ offers }) => offers.includes(operation));
  const isRenewal = offering("approve").length === 0 && (inReview || offering("mark_stale").length === 0);

  const actions: Action[] = [];
  function offer(
    operation: Operation,
    name: string,
    key: string | undefined,
    place: Action["place"],
    run: (taken: MemoryRecord[]) => unknown,
  ) {
    // The core would refuse those, and the count must be true.
    const isLeftOut = ({ risks }: Offered) => isBulk && operation === "approve" && risks;
    const taken = offering(operation).filter((record) => !isLeftOut(record));
    if (taken.length === 0) return;
    const label = isBulk ? `${name} (${number(taken.length)})` : name;
    const keys = actions.some((action) => action.keys === key) ? undefined : key;
    actions.push({
      label,
      keys,
      place: place === "primary" && !keys ? "main" : place,
      run: () => run(taken),
    });
  }
  const as = (decision: Decision) => (taken: MemoryRecord[]) => decide(taken, decision);
  const purpose = isRenewal ? "correct" : inReview ? "approve" : "edit";

  offer("approve", t("approve"), "a", "primary", as({ kind: "approve" }));
  const haveLeft = offering("reverify").every(({ stale_reason }) => stale_reason === "line_gone");
  // Such a fact is seldom still true as it is worded.
  const namesWhatIsGone = records.some(({ stale_reason }) => stale_reason === "tie_gone");
  offer(
    "reverify",
    t(haveLeft ? "keepAsOwn" : "stillTrue"),
    "a",
    isRenewal && !namesWhatIsGone ? "primary" : "main",
    as({ kind: "reverify" }),
  );
  offer("restore", t("restore"), "a", "main", (records) => decideOrAsk(records, { kind: "restore" }));
  if (!isBulk) {
    offer("edit", t(isRenewal ? "correct" : "edit"), "e", "main", ([record]) =>
      openDialog(EditDialog, { purpose, record, onsaved }),
    );
  }
  offer(
    "shelf_life",
    t(isRenewal ? "extend" : "shelfLife"),
    "l",
    isRenewal && !haveLeft ? "main" : "footer",
    (records) => openDialog(ShelfLifeDialog, { records }),
  );
  offer("reject", t("reject"), "r", "main", (records) => openDialog(RejectDialog, { records }));
  offer("reject", t("rejectAtOnce"), "Shift+r", undefined, as({ kind: "reject" }));
  offer("retire", t("retire"), "r", "main", as({ kind: "retire" }));
  offer("move", t("scope"), "s", "footer", (records) => openDialog(ScopeDialog, { records, onsaved }));
  if (!inReview) offer("mark_stale", t("markStale"), "m", "footer", as({ kind: "mark_stale" }));
  offer("make_private", t("makePrivate"), "Shift+p", "footer", as({ kind: "private", private: true }));
  // A slip of a key must not let a fact into a shared file.
  offer("make_shareable", t("makeShareable"), undefined, "footer", as({ kind: "private", private: false }));
  return actions;
}
