<script lang="ts">
  import Dialog from "../../lib/components/Dialog.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import FolderField from "./FolderField.svelte";
  import KeyFileOffer from "./KeyFileOffer.svelte";
  import { useFolder } from "./use-folder.ts";

  let { onclose }: Closable = $props();
  let path = $state("");
  const task = new Task();

  async function run() {
    await useFolder({ path: path.trim() });
    onclose();
  }
</script>

<Dialog
  title="Sync through a folder"
  {task}
  action={{ label: task.busy ? "Working…" : "Use this folder", run, disabled: !path.trim() }}
  {onclose}
>
  <p>
    Choose a folder that Dropbox, iCloud, Syncthing or a USB stick carries between your laptops. Its files are
    encrypted, and their names tell nothing.
  </p>
  <FolderField
    hint="This holds for this laptop only. Choose the same folder on each of the others."
    {task}
    bind:path
  />
  {#snippet remedy()}<KeyFileOffer {task} retry={run} />{/snippet}
</Dialog>
