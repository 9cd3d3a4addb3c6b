<script lang="ts">
  import type { MemoryRecord } from "../lib/bindings.ts";
  import { LIFECYCLES, STATES } from "../lib/labels.ts";
  import { isInConflict } from "./describe.ts";

  let { record }: { record: MemoryRecord } = $props();
</script>

{#if isInConflict(record)}
  <span class="conflict">{STATES.conflict}</span>
{:else}
  <span data-state={record.lifecycle_state}>{LIFECYCLES[record.lifecycle_state]}</span>
{/if}

<style>
  span {
    flex: none;
    padding-inline: 6px;
    border-radius: 4px;
    background: var(--hover);
    color: var(--muted);
    font-size: 11px;
    font-weight: 550;
    line-height: 18px;
  }
  [data-state="VALIDATED_CURRENT"] {
    background: var(--accent-wash);
    color: var(--accent);
  }
  [data-state="CANDIDATE"] {
    background: var(--info-wash);
    color: var(--info);
  }
  [data-state="STALE"] {
    background: var(--warning-wash);
    color: var(--warning);
  }
  .conflict {
    background: var(--danger-wash);
    color: var(--danger);
  }
</style>
