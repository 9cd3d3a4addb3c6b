<script lang="ts">
  import type { MemoryRecord } from "../lib/bindings.ts";
  import RiskNotice from "./RiskNotice.svelte";
  import StateBadge from "./StateBadge.svelte";
  import Words from "./Words.svelte";

  const HEADLINE_CHARACTERS = 240;

  let { record }: { record: MemoryRecord } = $props();
  const isLong = $derived(record.fact.length > HEADLINE_CHARACTERS || record.fact.includes("\n"));
</script>

<div class="stack">
  <div class="row">
    <StateBadge {record} />
    {#if record.topic}<bdi class="topic muted small">{record.topic}</bdi>{/if}
  </div>
  <!-- Above the words, so that no long text pushes it out of sight. -->
  <RiskNotice {record} />
  <p class={["written", { long: isLong }]} dir="auto"><Words fact={record.fact} /></p>
</div>

<style>
  .stack {
    --gap: 10px;
  }
  .row {
    align-items: baseline;
  }
  .topic {
    overflow-wrap: anywhere;
  }
  p {
    font-size: 17px;
    font-weight: 480;
    letter-spacing: -0.01em;
  }
  p.long {
    font-size: 14px;
    font-weight: 400;
    letter-spacing: 0;
    line-height: 1.6;
  }
</style>
