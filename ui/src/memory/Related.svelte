<!-- @component Other memories that bear on the one shown. -->
<script lang="ts">
  import type { MemoryId, MemoryRecord } from "../lib/bindings.ts";
  import { actorName } from "./describe.ts";
  import StateBadge from "./StateBadge.svelte";

  let {
    title,
    records,
    onopen,
  }: { title: string; records: MemoryRecord[]; onopen?: (id: MemoryId) => void } = $props();
</script>

{#if records.length > 0}
  <section class="stack" aria-label={title}>
    <h2 class="small">{title}</h2>
    <ul class="card divided">
      {#each records as record (record.record_id)}
        <li class="stack">
          <p class="written" dir="auto">{record.fact}</p>
          <div class="row muted small">
            <StateBadge {record} />
            <span class="grow truncate">
              <bdi>{actorName(record.author)}</bdi> on <bdi>{record.device}</bdi>
            </span>
            {#if onopen}<button class="button compact" onclick={() => onopen(record.memory_id)}>
                Open
              </button>{/if}
          </div>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  .stack {
    --gap: 6px;
  }
  ul {
    background: var(--sunken);
  }
</style>
