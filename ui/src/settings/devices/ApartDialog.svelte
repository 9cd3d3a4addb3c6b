<!-- @component The question that ends pairing. -->
<script lang="ts">
  import Choices from "../../lib/components/Choices.svelte";
  import Dialog from "../../lib/components/Dialog.svelte";

  import { type Closable, openDialog } from "../../lib/dialogs.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import FolderDialog from "./FolderDialog.svelte";
  import RelayDialog from "./RelayDialog.svelte";

  const WAYS = { relay: "Through a relay", folder: "Through a folder", neither: "Neither" };
  const MEANINGS = {
    relay: "On any network, while both are on.",
    folder: "In Dropbox or iCloud, say. They need never be on together.",
    neither: "They catch up when they are next on one network.",
  };

  let { pairedWith, onclose }: Closable & { pairedWith: string } = $props();
  let way = $state<keyof typeof WAYS>();
  const task = new Task();

  function run() {
    if (way === "relay") openDialog(RelayDialog, { relay: { kind: "public" } });
    if (way === "folder") openDialog(FolderDialog, {});
    onclose();
  }
</script>

<Dialog
  title="Paired with {pairedWith}"
  {task}
  action={{ label: way === "neither" ? "Done" : "Continue", run, disabled: !way }}
  dismiss="Not now"
  {onclose}
>
  <p>The two sync whenever both are on one network. How should they sync when they are apart?</p>
  <Choices label="When apart" labels={WAYS} meanings={MEANINGS} bind:value={way} />
</Dialog>
