<!-- @component Among a memory's properties: the matches of which the owner said "Not useful here". -->
<script lang="ts">
  import { call } from "../lib/api.ts";
  import type { MemoryId } from "../lib/bindings.ts";
  import { live } from "../lib/live.svelte.ts";
  import { common } from "../lib/messages.ts";
  import { attempt } from "../lib/toast.svelte.ts";
  import { inWords, t } from "../memory/why.ts";

  let { id }: { id: MemoryId } = $props();
  const loaded = live(
    async (memory_id) => ({ memory_id, reasons: await call("dismissals", { memory_id }) }),
    () => id,
  );
  const reasons = $derived(loaded.value?.memory_id === id ? loaded.value.reasons : []);
</script>

{#if reasons.length > 0}
  <dt>{t("notUseful")}</dt>
  <dd class="stack">
    {#each reasons as reason, index (index)}
      <div class="row">
        <span class="grow">{inWords(reason)}</span>
        <button
          class="button compact"
          aria-label={t("undoFor", { reason: inWords(reason) })}
          onclick={() => attempt(() => call("undo_dismissal", { memory_id: id, reason }))}
        >
          {common("undo")}
        </button>
      </div>
    {/each}
  </dd>
{/if}

<style>
  dd {
    --gap: 4px;
  }
  .row {
    align-items: baseline;
  }
</style>
