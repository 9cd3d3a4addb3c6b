<script lang="ts">
  import type { MemoryRecord } from "../lib/bindings.ts";
  import Dialog from "../lib/components/Dialog.svelte";
  import TextField from "../lib/components/TextField.svelte";
  import type { Closable } from "../lib/dialogs.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { decide } from "../memory/decide.ts";
  import Quote from "../memory/Quote.svelte";

  let { record, onclose }: Closable & { record: MemoryRecord } = $props();
  let reason = $state("");
  const task = new Task();

  async function run() {
    await decide(record, { kind: "reject", reason });
    onclose();
  }
</script>

<Dialog title="Reject this fact?" {task} action={{ label: "Reject", run }} {onclose}>
  <Quote text={record.fact} />
  <TextField
    label="Reason"
    placeholder="Optional"
    hint="An agent that proposes these words is told why you turned them down."
    first
    bind:value={reason}
  />
</Dialog>
