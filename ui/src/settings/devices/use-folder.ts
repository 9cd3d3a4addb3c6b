import { call } from "../../lib/api.ts";
import type { FolderChoice } from "../../lib/bindings.ts";
import { openDialog } from "../../lib/dialogs.ts";
import PhraseDialog from "./PhraseDialog.svelte";

/** A phrase comes back only once, so it is shown even if the dialog that asked has been closed. */
export async function useFolder(folder: FolderChoice) {
  const { recovery_phrase: phrase } = await call("use_folder", { folder });
  if (phrase) openDialog(PhraseDialog, { phrase });
}
