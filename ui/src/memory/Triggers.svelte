<!-- @component What brings a fact up, if it has anything but its own words. -->
<script lang="ts">
  import type { MemoryRecord } from "../lib/bindings.ts";
  import AskFirstMark from "./AskFirstMark.svelte";
  import { t } from "./why.ts";

  let { record }: { record: MemoryRecord } = $props();
  const ties = $derived(
    (["commands", "paths"] as const)
      .map((kind) => ({ kind, entries: record.applies_to?.[kind] ?? [] }))
      .filter(({ entries }) => entries.length > 0),
  );
</script>

{#if ties.length > 0 || record.cues}
  <div class="triggers stack" role="group" aria-label={t("whenItComes")}>
    <div class="row">
      <h3 class="grow small">{t("whenItComes")}</h3>
      {#if record.ask_first}<span title={t("askFirstMeans")}><AskFirstMark /></span>{/if}
    </div>
    <dl>
      {#each ties as { kind, entries } (kind)}
        <dt class="muted">{t(kind)}</dt>
        <dd>
          {#each entries as entry, index (index)}<code dir="ltr">{entry}</code>{/each}
        </dd>
      {/each}
      {#if record.cues}
        <dt class="muted">{t("cues")}</dt>
        <dd>
          {#each record.cues as cue, index (index)}<bdi class="small">{cue}</bdi>{/each}
        </dd>
      {/if}
    </dl>
  </div>
{/if}

<style>
  .triggers {
    --gap: 8px;
    flex: none;
    padding: 10px 12px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  dl {
    display: grid;
    grid-template-columns: minmax(80px, max-content) minmax(0, 1fr);
    gap: 7px 12px;
  }
  dd {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px;
    overflow-wrap: anywhere;
  }
  dd > * {
    padding-inline: 7px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }
</style>
