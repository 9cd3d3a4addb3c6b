<script lang="ts">
  import type { Affected, Closable, DialogAction } from "../dialogs.ts";
  import { Task } from "../task.svelte.ts";
  import AffectedList from "./AffectedList.svelte";
  import Dialog from "./Dialog.svelte";

  interface Props extends Closable {
    title: string;
    consequence: string;
    affected?: Affected[];
    note?: string;
    action: DialogAction;
  }

  let { title, consequence, affected = [], note, action, onclose }: Props = $props();
  const task = new Task();

  async function run() {
    await action.run();
    onclose();
  }
</script>

<Dialog {title} {task} action={{ ...action, run }} {onclose}>
  <p>{consequence}</p>
  {#each affected as list (list.label)}<AffectedList {...list} />{/each}
  {#if note}<p class="muted">{note}</p>{/if}
</Dialog>
