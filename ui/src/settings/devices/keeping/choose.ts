import { call } from "../../../lib/api.ts";
import type { DeviceRow, KeepOn, KeptArea, KeptState } from "../../../lib/bindings.ts";
import ConfirmDialog from "../../../lib/components/ConfirmDialog.svelte";
import { openDialog } from "../../../lib/dialogs.ts";
import { namesOf, t, titleOf } from "./messages.ts";

export function isTicked(state: KeptState | undefined) {
  return state === "kept" || state === "offered";
}

/** The laptops that keep a row, with the one in column `toggled` added or taken away. */
export function keepers(laptops: DeviceRow[], row: KeptArea, toggled?: number): KeepOn {
  const chosen = laptops.filter((_, at) => isTicked(row.on[at]) !== (at === toggled));
  if (chosen.length === 1 && chosen[0]?.this_device) return { kind: "here" };
  return { kind: "laptops", devices: chosen.flatMap(({ device_id }) => device_id ?? []) };
}

/** Asks first if anything would be sent or erased, since neither can be taken back at once. */
export async function choose(row: KeptArea, on: KeepOn) {
  const { area } = row;
  const { gaining, losing, leaves_recovery } = await call("preview_keep_on", { area, on });
  const erases = losing.length > 0;
  const run = async () => void (await call("keep_on", { area, on, may_erase: erases }));
  if (!erases && gaining.length === 0) return run();
  const names = { what: titleOf(row), laptops: namesOf((erases ? losing : gaining).map(({ name }) => name)) };
  openDialog(ConfirmDialog, {
    title: t(erases ? "askErase" : "askSend", names),
    consequence: t(erases ? "eraseMeaning" : "sendMeaning"),
    note: leaves_recovery ? t("leavesRecovery") : undefined,
    action: { label: t(erases ? "erase" : "send"), run, danger: erases },
  });
}
