// Tells the owner first of what a change would do to other facts.

import { call } from "../lib/api.ts";
import type { Decision, MemoryRecord, SideEffects } from "../lib/bindings.ts";
import ConfirmDialog from "../lib/components/ConfirmDialog.svelte";
import { type Affected, openDialog } from "../lib/dialogs.ts";
import { decide } from "./decide.svelte.ts";
import { scopeName, targetOf } from "./describe.ts";
import { effects as t } from "./messages.ts";

export function affectedBy(effects: SideEffects): Affected[] {
  return (["replaced", "withheld"] as const)
    .filter((fate) => effects[fate].length > 0)
    .map((fate) => ({
      label: t(fate, { count: effects[fate].length }),
      items: effects[fate].map(({ fact, scope, subject }) => ({
        text: fact,
        note: [scopeName(scope), ...(subject ? [subject] : [])].join(" · "),
      })),
    }));
}

/** Decides at once, unless that would take other facts out of service. Then it asks. */
export async function decideOrAsk(
  records: MemoryRecord[],
  decision: Extract<Decision, { kind: "restore" | "move" }>,
  onsaved?: (record: MemoryRecord) => void,
) {
  async function run() {
    const saved = await decide(records, decision);
    if (saved) onsaved?.(saved);
  }
  const affected = affectedBy(
    await call("effects_of_decision", { targets: records.map(targetOf), decision }),
  );
  if (affected.length === 0) return run();
  openDialog(ConfirmDialog, {
    title: t("title"),
    consequence: t(`${decision.kind}Means`),
    affected,
    action: { label: t(`${decision.kind}Action`), run },
  });
}
