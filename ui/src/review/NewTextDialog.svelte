<!-- @component Ends a conflict with the owner's own words, when no version is right. -->
<script lang="ts">
  import { call } from "../lib/api.ts";
  import type { Conflict, Waiting } from "../lib/bindings.ts";
  import Dialog from "../lib/components/Dialog.svelte";
  import TextField from "../lib/components/TextField.svelte";
  import type { Closable } from "../lib/dialogs.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { settle } from "../memory/decide.svelte.ts";
  import { editor, t as shared } from "../memory/messages.ts";
  import Quote from "../memory/Quote.svelte";
  import { t } from "./messages.ts";

  let { item, conflict, onclose }: Closable & { item: Waiting; conflict: Conflict } = $props();
  let fact = $state("");
  const task = new Task();

  async function run() {
    await settle(item, t("resolved"), call("resolve_with", { conflict, fact }));
    onclose();
  }
</script>

<Dialog
  title={t("newText")}
  {task}
  action={{ label: editor("correctAction"), run, disabled: !fact.trim() }}
  isEdited={fact.trim() !== ""}
  {onclose}
>
  {#each item.heads as head (head.record_id)}
    <div class="version stack">
      <h3 class="muted small"><bdi>{head.changed_on}</bdi></h3>
      <Quote text={head.fact} />
    </div>
  {/each}
  <TextField label={shared("fact")} rows={3} hint={t("newTextHint")} first bind:value={fact} />
</Dialog>

<style>
  .version {
    --gap: 4px;
  }
  h3 {
    font-weight: 550;
  }
</style>
