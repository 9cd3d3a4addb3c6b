<script lang="ts">
  import { call } from "../../lib/api.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import TextField from "../../lib/components/TextField.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { Task } from "../../lib/task.svelte.ts";

  let { name, onclose }: Closable & { name: string } = $props();
  let device_name = $derived(name);
  const task = new Task();

  async function run() {
    await call("set_up", { change: { device_name } });
    onclose();
  }
</script>

<Dialog
  title="Rename this laptop"
  {task}
  action={{ label: "Save", run, disabled: !device_name.trim() }}
  {onclose}
>
  <TextField
    label="Name"
    hint="Shown beside what is written here from now on."
    first
    bind:value={device_name}
  />
</Dialog>
