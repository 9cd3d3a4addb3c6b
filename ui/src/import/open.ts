import { openLoadedDialog } from "../lib/dialogs.ts";

/** Opens the import dialog, on a preview of `dropped` if there are any. */
export function importFiles(dropped: string[] = []) {
  return openLoadedDialog(import("./ImportDialog.svelte"), { dropped });
}

/** Opens the dialog that reads past conversations. */
export function readHistory() {
  return openLoadedDialog(import("./history/HistoryDialog.svelte"), {});
}
