<script lang="ts">
  import { call } from "../lib/api.ts";
  import type { Detail } from "../lib/bindings.ts";
  import Dialog from "../lib/components/Dialog.svelte";
  import type { Closable } from "../lib/dialogs.ts";
  import { count } from "../lib/format.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { announce } from "../lib/toast.svelte.ts";
  import Quote from "../memory/Quote.svelte";

  let { detail, onclose }: Closable & { detail: Detail } = $props();
  let withReplaced = $state(false);
  const task = new Task();

  async function run() {
    await call("forget", { memory_id: detail.memory_id, with_replaced: withReplaced });
    announce("Forgotten.");
    onclose();
  }
</script>

<Dialog title="Forget this memory?" {task} action={{ label: "Forget for good", run, danger: true }} {onclose}>
  <Quote text={detail.fact} />
  <p>
    Its words and its history are erased from this laptop now, and from each paired laptop when it next syncs.
    <strong>This cannot be undone.</strong>
  </p>
  <p class="muted">To keep it from agents and still be able to bring it back, retire it instead.</p>
  {#if detail.replaced.length > 0}
    <label class="choice">
      <input type="checkbox" bind:checked={withReplaced} />
      Also erase what it replaced ({count(detail.replaced.length, "memory", "memories")})
    </label>
    {#each detail.replaced as record (record.memory_id)}<Quote text={record.fact} />{/each}
  {/if}
</Dialog>
