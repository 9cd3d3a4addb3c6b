// What is asked before a change to sync that is hard to take back.

import { call } from "../../lib/api.ts";
import type { FolderState, Peer } from "../../lib/bindings.ts";
import ConfirmDialog from "../../lib/components/ConfirmDialog.svelte";
import { openDialog } from "../../lib/dialogs.ts";
import { announce } from "../../lib/toast.svelte.ts";
import RemovedDialog from "./RemovedDialog.svelte";
import { useFolder } from "./use-folder.ts";

export function askToRemove({ device_id, name }: Peer) {
  async function run() {
    const { notes } = await call("remove_device", { device: device_id });
    if (notes.length === 0) return announce(`Removed ${name}.`);
    openDialog(RemovedDialog, { name, notes });
  }
  openDialog(ConfirmDialog, {
    title: `Remove ${name}?`,
    consequence:
      "This laptop stops syncing with it now. Your other laptops cut it off once they hear of this.",
    note: "It keeps the memories that it already has. To come back, it must be reset and paired again.",
    action: { label: "Remove", run, danger: true },
  });
}

export function askToReset() {
  async function run() {
    await call("reset_device", {});
    announce("This laptop is unpaired, and can pair anew.");
  }
  openDialog(ConfirmDialog, {
    title: "Reset this laptop?",
    consequence:
      "It is unpaired from every other laptop, and stops using its sync folder. Its memories stay.",
    note: "It gets a new key when it next pairs. If your other laptops still list it, remove it there.",
    action: { label: "Reset", run, danger: true },
  });
}

export function askForNewPhrase({ path }: FolderState) {
  openDialog(ConfirmDialog, {
    title: "Make a new recovery phrase?",
    consequence: "The old phrase is revoked, for all your laptops. The new one is shown only once.",
    note: "Do this if you have lost the phrase, or someone else may have seen it.",
    action: { label: "Make a new phrase", run: () => useFolder({ path, new_phrase: true }), danger: true },
  });
}

export function askToLeaveFolder() {
  async function run() {
    await call("leave_folder", {});
    announce("This laptop no longer uses the folder.");
  }
  openDialog(ConfirmDialog, {
    title: "Stop using the sync folder?",
    consequence: "This laptop no longer reads it or writes to it. Its memories stay.",
    note: "The folder's files stay too, and your other laptops go on using them.",
    action: { label: "Stop using it", run },
  });
}
