<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../../lib/api.ts";
  import type { DeletionChoice, Deletions, MemoryId } from "../../lib/bindings.ts";
  import Choices from "../../lib/components/Choices.svelte";
  import Dialog from "../../lib/components/Dialog.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { t } from "./messages.ts";

  let { deletions, isWaiting, onclose }: Closable & { deletions: Deletions; isWaiting: boolean } = $props();
  let { count, facts } = $derived(deletions);
  let answer = $state<"keep" | "remove">(untrack(() => (isWaiting ? "remove" : "keep")));
  let withReplaced = $state(false);
  const task = new Task();

  const keep = $derived<DeletionChoice>({ kind: isWaiting ? "put_back" : "keep_history" });
  const remove = $derived<DeletionChoice>(
    isWaiting ? { kind: "retire" } : { kind: "forget", with_replaced: withReplaced },
  );
  const labels = $derived(
    isWaiting ? { remove: t("retire"), keep: t("putBack") } : { keep: t("keep"), remove: t("forget") },
  );
  const meanings = $derived(
    isWaiting
      ? { remove: t("retireMeaning"), keep: t("putBackMeaning") }
      : { keep: t("keepMeaning"), remove: t("forgetMeaning") },
  );
  const isForgetting = $derived(!isWaiting && answer === "remove");

  async function run() {
    await call("decide_on_deletions", { choice: answer === "keep" ? keep : remove, only: null, count });
    onclose();
  }

  async function spare(only: MemoryId) {
    await call("decide_on_deletions", { choice: keep, only, count: 1 });
    [count, facts] = [count - 1, facts.filter((fact) => fact.memory_id !== only)];
    if (count === 0) onclose();
  }
</script>

<Dialog
  title={t(isWaiting ? "deletionsWait" : "deleted", { count })}
  {task}
  action={{ label: labels[answer], run, danger: isForgetting }}
  wide
  {onclose}
>
  <ul class="card divided fact-list">
    {#each facts as { memory_id, fact } (memory_id)}
      <li class="row">
        <p class="written grow" dir="auto">{fact}</p>
        {#if count > 1}
          <button
            type="button"
            class="button compact"
            onclick={() => task.busy || task.run(() => spare(memory_id))}
          >
            {t(isWaiting ? "putThisBack" : "keepThis")}
          </button>
        {/if}
      </li>
    {/each}
    {#if count > facts.length}<li class="muted">{t("andMore", { count: count - facts.length })}</li>{/if}
  </ul>
  <Choices label={t("whatToDo")} {labels} {meanings} bind:value={answer} />
  {#if isForgetting}
    <label class="choice"><input type="checkbox" bind:checked={withReplaced} />{t("withReplaced")}</label>
  {/if}
</Dialog>
