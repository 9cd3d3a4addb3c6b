<script lang="ts">
  import Dialog from "../../lib/components/Dialog.svelte";
  import Field from "../../lib/components/Field.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { announce } from "../../lib/toast.svelte.ts";
  import FolderField from "./FolderField.svelte";
  import KeyFileOffer from "./KeyFileOffer.svelte";
  import { useFolder } from "./use-folder.ts";

  let { onclose }: Closable = $props();
  let path = $state("");
  let phrase = $state("");
  const task = new Task();

  async function run() {
    await useFolder({ path: path.trim(), recovery_phrase: phrase });
    announce("Restored. This laptop now syncs through the folder.");
    onclose();
  }
</script>

<Dialog
  title="Restore from a folder"
  {task}
  action={{ label: task.busy ? "Restoring…" : "Restore", run, disabled: !path.trim() || !phrase.trim() }}
  {onclose}
>
  <p>This laptop joins the vault in a sync folder. The memories that are here already are merged with it.</p>
  <FolderField hint="The sync folder that your other laptops use, or used." {task} bind:path />
  <Field label="Recovery phrase" hint="Its 12 words, in order.">
    {#snippet children(control)}
      <textarea
        {...control}
        class="input"
        dir="ltr"
        rows="2"
        autocomplete="off"
        spellcheck="false"
        bind:value={phrase}></textarea>
    {/snippet}
  </Field>
  {#snippet remedy()}<KeyFileOffer {task} retry={run} />{/snippet}
</Dialog>
