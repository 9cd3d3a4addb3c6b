<script lang="ts">
  import type { MemoryRecord } from "../lib/bindings.ts";
  import Notice from "../lib/components/Notice.svelte";
  import { t } from "./risks.ts";

  let { record }: { record: MemoryRecord } = $props();
</script>

{#if record.risks}
  <Notice tone="danger">
    {#each record.risks as risk (risk)}<strong>{t(risk)}</strong>{/each}
    <p>{t("help")}</p>
  </Notice>
{/if}

<style>
  strong {
    display: block;
    font-weight: 600;
  }
</style>
