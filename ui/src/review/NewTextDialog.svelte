<!-- @component Ends a conflict with the owner's own words, when no version is right. -->
<script lang="ts">
  import { call } from "../lib/api.ts";
  import type { Detail } from "../lib/bindings.ts";
  import Dialog from "../lib/components/Dialog.svelte";
  import TextField from "../lib/components/TextField.svelte";
  import type { Closable } from "../lib/dialogs.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { announce } from "../lib/toast.svelte.ts";
  import Quote from "../memory/Quote.svelte";

  let { detail, onclose }: Closable & { detail: Detail } = $props();
  let fact = $state("");
  const task = new Task();

  async function run() {
    await call("resolve_with", { memory_id: detail.memory_id, fact });
    announce("Conflict resolved.");
    onclose();
  }
</script>

<Dialog
  title="Write a new text"
  {task}
  action={{ label: "Save as Current", run, disabled: !fact.trim() }}
  {onclose}
>
  {#each detail.heads ?? [] as head (head.record_id)}
    <div class="version stack">
      <h3 class="muted small"><bdi>{head.changed_on}</bdi></h3>
      <Quote text={head.fact} />
    </div>
  {/each}
  <TextField
    label="Fact"
    rows={3}
    hint="It takes their place on every laptop. They stay in the history."
    first
    bind:value={fact}
  />
</Dialog>

<style>
  .version {
    --gap: 4px;
  }
  h3 {
    font-weight: 550;
  }
</style>
