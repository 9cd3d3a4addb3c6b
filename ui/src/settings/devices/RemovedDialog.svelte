<script lang="ts">
  import Dialog from "../../lib/components/Dialog.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { Task } from "../../lib/task.svelte.ts";

  interface Props extends Closable {
    name: string;
    notes: string[];
  }

  let { name, notes, onclose }: Props = $props();
</script>

<Dialog title="Removed {name}" task={new Task()} dismiss="Close" {onclose}>
  {#each notes as note, index (index)}<p>{note}</p>{/each}
</Dialog>
