// What is asked before a change to sync that is hard to take back.

import { call } from "../../lib/api.ts";
import type { FolderState, Peer } from "../../lib/bindings.ts";
import ConfirmDialog from "../../lib/components/ConfirmDialog.svelte";
import { openDialog } from "../../lib/dialogs.ts";
import { common } from "../../lib/messages.ts";
import { announce } from "../../lib/toast.svelte.ts";
import { t } from "./messages.ts";
import RemovedDialog from "./RemovedDialog.svelte";
import { useFolder } from "./use-folder.ts";

export function askToRemove({ device_id, name }: Peer) {
  async function run() {
    const removal = await call("remove_device", { device: device_id });
    if (!removal.revoked_phrase && !removal.missed_folder) return announce(t("removed", { name }));
    const { folder } = await call("service_status", {});
    openDialog(RemovedDialog, { removal, path: folder?.path });
  }
  openDialog(ConfirmDialog, {
    title: t("askRemove", { name }),
    consequence: t("removeMeaning"),
    note: t("removeNote"),
    action: { label: common("remove"), run, danger: true },
  });
}

export function askToReset() {
  async function run() {
    await call("reset_device", {});
    announce(t("wasReset"));
  }
  openDialog(ConfirmDialog, {
    title: t("askReset"),
    consequence: t("resetMeaning"),
    note: t("resetNote"),
    action: { label: t("reset"), run, danger: true },
  });
}

export function askForNewPhrase({ path }: FolderState) {
  openDialog(ConfirmDialog, {
    title: t("askNewPhrase"),
    consequence: t("newPhraseMeaning"),
    note: t("newPhraseNote"),
    action: { label: t("makeNewPhrase"), run: () => useFolder({ path, new_phrase: true }), danger: true },
  });
}

export function askToLeaveFolder() {
  async function run() {
    await call("leave_folder", {});
    announce(t("leftFolder"));
  }
  openDialog(ConfirmDialog, {
    title: t("askLeave"),
    consequence: t("leaveMeaning"),
    note: t("leaveNote"),
    action: { label: t("leave"), run },
  });
}
