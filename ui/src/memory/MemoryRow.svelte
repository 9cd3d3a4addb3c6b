<script lang="ts">
  import type { Snippet } from "svelte";
  import type { MemoryRecord } from "../lib/bindings.ts";
  import Time from "../lib/components/Time.svelte";
  import { isDialogOpen } from "../lib/dialogs.ts";
  import type { Cursor } from "./cursor.svelte.ts";
  import { scopeName } from "./describe.ts";
  import { t } from "./messages.ts";
  import PrivateMark from "./PrivateMark.svelte";
  import RiskMark from "./RiskMark.svelte";
  import StateBadge from "./StateBadge.svelte";
  import Words from "./Words.svelte";

  /** More than two lines can show, and far less to lay out than a long rule. */
  const SHOWN_CHARACTERS = 400;

  interface Props {
    record: MemoryRecord;
    cursor: Cursor;
    /** What follows the scope, under the fact. */
    note?: string | null;
    /** A time to show at the end of that line. */
    at?: string | null;
    withState?: boolean;
    /** Whether Tab stops here. The arrow keys reach the other rows. */
    tabStop?: boolean;
    tickable?: boolean;
    /** Ends the line under the fact. */
    children?: Snippet;
  }

  let { record, cursor, note, at, withState, tabStop, tickable = true, children }: Props = $props();
  let button: HTMLButtonElement;
  const isCurrent = $derived(cursor.id === record.memory_id);
  const isTicked = $derived(cursor.isTicked(record));
  const opening = $derived(record.fact.slice(0, SHOWN_CHARACTERS));

  // So that a screen reader follows the cursor. A field or an action keeps the focus that it has.
  $effect(() => {
    if (isCurrent && !isDialogOpen() && document.activeElement?.matches("body, nav *, .memory-row")) {
      button.focus({ preventScroll: true });
    }
  });

  function choose(event: MouseEvent, isTick: boolean) {
    if (event.shiftKey) return cursor.tickUpTo(record);
    if (isTick) cursor.toggle([record]);
    cursor.id = record.memory_id;
  }
</script>

<div class={["item", { current: isCurrent, ticking: cursor.ticked.length > 0 }]}>
  {#if tickable}
    <label>
      <input
        type="checkbox"
        tabindex="-1"
        aria-label={t("selectThis", { fact: opening })}
        checked={isTicked}
        onclick={(event) => {
          choose(event, true);
          event.currentTarget.checked = isTicked;
        }}
      />
    </label>
  {/if}
  <button
    bind:this={button}
    class="memory-row"
    aria-current={isCurrent}
    tabindex={isCurrent || tabStop ? 0 : -1}
    onclick={(event) => choose(event, event.ctrlKey || event.metaKey)}
  >
    {#if isTicked}<span class="visually-hidden">{t("selected")}</span>{/if}
    <span class="fact written" dir="auto"><Words fact={opening} /></span>
    {#if record.risks}<RiskMark risks={record.risks} />{/if}
    <span class="row muted small">
      {#if withState}<StateBadge {record} />{/if}
      <span class="truncate grow">
        <bdi>{scopeName(record.scope)}</bdi>{#if note}<span>·</span><bdi>{note}</bdi>{/if}
      </span>
      {#if record.private && record.tier === "KNOWLEDGE"}<PrivateMark />{/if}
      {#if at}<Time {at} />{/if}
      {@render children?.()}
    </span>
  </button>
</div>

<style>
  .item {
    position: relative;
    border-block-end: 1px solid var(--line);
  }
  .item:hover {
    background: var(--hover);
  }
  .item.current {
    background: var(--accent-wash);
  }
  .current::before {
    content: "";
    position: absolute;
    inset-block: 0;
    inset-inline-start: 0;
    inline-size: 2px;
    background: var(--accent);
  }
  label {
    position: absolute;
    inset-block: 0;
    inset-inline-start: 0;
    padding: 11px 9px 0 11px;
  }
  .item:not(:hover, .current, .ticking) input {
    opacity: 0.3;
  }
  button {
    display: flex;
    flex-direction: column;
    align-items: stretch;
    gap: 3px;
    inline-size: 100%;
    padding-block: 9px;
    padding-inline: 36px 14px;
    outline-offset: -2px;
    -webkit-user-select: none;
    user-select: none;
  }
  /* The row under the cursor is marked already. */
  .current button {
    outline: none;
  }
  .fact {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
