<script lang="ts">
  import type { Closable, DialogAction } from "../dialogs.ts";
  import { Task } from "../task.svelte.ts";
  import Dialog from "./Dialog.svelte";

  interface Props extends Closable {
    title: string;
    consequence: string;
    note: string;
    action: DialogAction;
  }

  let { title, consequence, note, action, onclose }: Props = $props();
  const task = new Task();

  async function run() {
    await action.run();
    onclose();
  }
</script>

<Dialog {title} {task} action={{ ...action, run }} {onclose}>
  <p>{consequence}</p>
  <p class="muted">{note}</p>
</Dialog>
