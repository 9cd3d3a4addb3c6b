<script lang="ts">
  import type { MemoryRecord } from "../lib/bindings.ts";
  import Time from "../lib/components/Time.svelte";
  import { scopeName } from "./describe.ts";
  import StateBadge from "./StateBadge.svelte";
  import Words from "./Words.svelte";

  interface Props {
    record: MemoryRecord;
    /** What follows the scope, under the fact. */
    note?: string | null;
    /** A time to show at the end of that line. */
    at?: string;
    withState?: boolean;
    selected: boolean;
    /** Whether Tab stops here. The arrow keys reach the other rows. */
    tabStop?: boolean;
    onselect: () => void;
  }

  let { record, note, at, withState = false, selected, tabStop = false, onselect }: Props = $props();
  let button: HTMLButtonElement;
  // Derived, so that the effect below runs when the selection moves and not at each reload.
  const isSelected = $derived(selected);

  $effect(() => {
    if (!isSelected) return;
    button.scrollIntoView({ block: "nearest" });
    if (document.activeElement?.matches(".memory-row")) button.focus({ preventScroll: true });
  });
</script>

<li>
  <button
    bind:this={button}
    class="memory-row"
    aria-current={isSelected}
    tabindex={isSelected || tabStop ? 0 : -1}
    onclick={onselect}
  >
    <span class="fact written" dir="auto"><Words fact={record.fact} /></span>
    <span class="row muted small">
      {#if withState}<StateBadge {record} />{/if}
      <span class="truncate grow">
        <bdi>{scopeName(record.scope)}</bdi>{#if note}<span class="dot">·</span><bdi>{note}</bdi>{/if}
      </span>
      {#if at}<Time {at} />{/if}
    </span>
  </button>
</li>

<style>
  li + :global(li) {
    border-block-start: 1px solid var(--line);
  }
  button {
    display: flex;
    flex-direction: column;
    align-items: stretch;
    gap: 3px;
    inline-size: 100%;
    padding: 9px 16px;
    outline-offset: -2px;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current="true"] {
    background: var(--accent-wash);
  }
  .fact {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .dot {
    margin-inline: 5px;
  }
</style>
