<script lang="ts">
  import type { MemoryRecord } from "../lib/bindings.ts";
  import Notice from "../lib/components/Notice.svelte";
  import { STALE_REASONS } from "../lib/labels.ts";

  let { record }: { record: MemoryRecord } = $props();
</script>

{#if record.stale_reason}
  <Notice tone="warning" title={STALE_REASONS[record.stale_reason]}>
    Agents do not get it until you confirm or correct it.
  </Notice>
{/if}
