<script lang="ts">
  import FileMinus from "@lucide/svelte/icons/file-minus";
  import FileText from "@lucide/svelte/icons/file-text";
  import type { Group } from "../../lib/bindings.ts";
  import { isDialogOpen } from "../../lib/dialogs.ts";
  import { scopeName } from "../../memory/describe.ts";
  import { summaryOf } from "./file.ts";

  interface Props {
    group: Group;
    isCurrent: boolean;
    onchoose: () => void;
    onopen: () => void;
  }

  let { group, isCurrent, onchoose, onopen }: Props = $props();
  let button: HTMLButtonElement;
  const { kind, origin, scope } = $derived(group.heading);
  const Icon = $derived(kind === "left" ? FileMinus : FileText);

  // So that a screen reader follows the cursor, as it does over memories.
  $effect(() => {
    if (isCurrent && !isDialogOpen() && document.activeElement?.matches("body, nav *, .memory-row")) {
      button.focus({ preventScroll: true });
    }
  });
</script>

<button
  bind:this={button}
  class="memory-row"
  aria-current={isCurrent}
  tabindex={isCurrent ? 0 : -1}
  onclick={onchoose}
  ondblclick={onopen}
>
  <span class="icon {kind}"><Icon size={15} /></span>
  <span class="text grow">
    <span class="name truncate"><bdi dir="ltr">{origin}</bdi></span>
    <span class="muted small truncate">
      {#if scope}<bdi>{scopeName(scope)}</bdi> ·{/if}
      {summaryOf(group)}
    </span>
  </span>
</button>

<style>
  button {
    position: relative;
    display: flex;
    align-items: start;
    gap: 9px;
    inline-size: 100%;
    padding-block: 9px;
    padding-inline: 12px 14px;
    border-block-end: 1px solid var(--line);
    outline-offset: -2px;
    -webkit-user-select: none;
    user-select: none;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current="true"] {
    background: var(--accent-wash);
    outline: none;
  }
  [aria-current="true"]::before {
    content: "";
    position: absolute;
    inset-block: 0;
    inset-inline-start: 0;
    inline-size: 2px;
    background: var(--accent);
  }
  .icon {
    display: flex;
    padding-block-start: 2px;
    color: var(--info);
  }
  .left {
    color: var(--warning);
  }
  .text {
    display: flex;
    flex-direction: column;
    gap: 3px;
    min-inline-size: 0;
  }
  .name {
    font-weight: 550;
  }
</style>
