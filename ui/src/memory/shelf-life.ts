// Between a shelf life and its fields in a form.

import type { Freshness } from "../lib/bindings.ts";
import { inWholeUnits, SECONDS_IN, type TimeUnit } from "../lib/format.ts";
import { locale } from "../lib/i18n.svelte.ts";
import { parseNumber } from "../lib/parse-number.ts";
import { watchedFile } from "./describe.ts";

const OFFERED_SECONDS = 30 * SECONDS_IN.day;
const LARGEST_WIRE_SECONDS = 2 ** 32 - 1;

export interface ShelfLifeForm {
  /** The empty string leaves it to the owner's default for the type. */
  kind: Freshness["kind"] | "";
  /** As it was typed. */
  amount: string;
  unit: TimeUnit;
  file: string;
}

export function shelfLifeFormOf(policy?: Freshness): ShelfLifeForm {
  const { amount, unit } = inWholeUnits(policy?.kind === "ttl" ? policy.ttl_seconds : OFFERED_SECONDS);
  return {
    kind: policy?.kind ?? "",
    file: (policy && watchedFile(policy)) ?? "",
    amount: amount.toLocaleString(locale.tag, { useGrouping: false }),
    unit,
  };
}

export function freshnessOf({ kind, amount, unit, file }: ShelfLifeForm): Freshness | undefined {
  if (kind === "") return undefined;
  if (kind === "on_change") return { kind, recheck_ref: file };
  if (kind !== "ttl") return { kind };
  // Held to what the call can carry, so that it is the core that explains the limits.
  const seconds = Math.round((parseNumber(amount) ?? 0) * SECONDS_IN[unit]);
  return { kind, ttl_seconds: Math.min(seconds, LARGEST_WIRE_SECONDS) };
}

export function lacksFile({ kind, file }: ShelfLifeForm) {
  return kind === "on_change" && !file.trim();
}
