<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import Bot from "@lucide/svelte/icons/bot";
  import FileText from "@lucide/svelte/icons/file-text";
  import GitCompare from "@lucide/svelte/icons/git-compare-arrows";
  import Hourglass from "@lucide/svelte/icons/hourglass";
  import type { Detail, MemoryId } from "../lib/bindings.ts";
  import { openDialog } from "../lib/dialogs.ts";
  import { count, number } from "../lib/format.ts";
  import { STALE_REASONS } from "../lib/labels.ts";
  import { shortTopic } from "../memory/describe.ts";
  import MemoryRow from "../memory/MemoryRow.svelte";
  import BatchDialog from "./BatchDialog.svelte";
  import type { Group } from "./groups.ts";

  const ICONS = { agent: Bot, conflict: GitCompare, stale: Hourglass, import: FileText };
  const TITLES = { agent: "Proposed", conflict: "Conflicts", stale: "Gone stale", import: "Imported" };

  interface Props {
    group: Group;
    selected: MemoryId | undefined;
    isFolded: boolean;
    onfold: () => void;
    onselect: (id: MemoryId) => void;
  }

  let { group, selected, isFolded, onfold, onselect }: Props = $props();
  const Icon = $derived(ICONS[group.kind]);
  const name = $derived(group.origin || TITLES[group.kind]);
  const title = $derived(group.kind === "import" ? name.split(/[/\\]/).at(-1) : name);
  const hasCandidates = $derived(group.kind === "agent" || group.kind === "import");

  function noteOf(item: Detail) {
    if (item.heads) return count(item.heads.length, "version");
    if (item.stale_reason) return STALE_REASONS[item.stale_reason];
    if (item.would_replace.length > 0) return `Replaces ${count(item.would_replace.length, "fact")}`;
    return group.kind === "import" ? shortTopic(item) : item.source_provenance.source_ref;
  }
</script>

<div role="group" aria-label={name}>
  <div class="head row">
    <h2 class="grow">
      <button class="fold row" aria-expanded={!isFolded} title={name} onclick={onfold}>
        <span class="icon {group.kind}"><Icon size={14} /></span>
        <bdi class="truncate">{title}</bdi>
        <span class="count muted">{number(group.items.length)}</span>
        <span class="arrow muted"><ChevronDown size={13} /></span>
      </button>
    </h2>
    {#if hasCandidates && group.items.length > 1}
      <button
        class="button compact"
        onclick={() => openDialog(BatchDialog, { origin: group.origin, candidates: group.items })}
      >
        Review all…
      </button>
    {/if}
  </div>
  {#if !isFolded}
    <ul>
      {#each group.items as item (item.memory_id)}
        <MemoryRow
          record={item}
          note={noteOf(item)}
          at={group.kind === "agent" ? item.created_at : undefined}
          selected={item.memory_id === selected}
          onselect={() => onselect(item.memory_id)}
        />
      {/each}
    </ul>
  {/if}
</div>

<style>
  .head {
    position: sticky;
    inset-block-start: -1px;
    z-index: 1;
    margin-block-start: -1px;
    padding-inline-end: 12px;
    border-block: 1px solid var(--line);
    background: var(--sunken);
  }
  .fold {
    inline-size: 100%;
    block-size: 36px;
    padding-inline-start: 16px;
    font-size: 12px;
    outline-offset: -2px;
  }
  .icon {
    display: flex;
    color: var(--info);
  }
  .arrow {
    display: flex;
  }
  [aria-expanded="false"] .arrow {
    rotate: -90deg;
  }
  [aria-expanded="true"]:not(:hover, :focus-visible) .arrow {
    visibility: hidden;
  }
  .conflict {
    color: var(--danger);
  }
  .stale {
    color: var(--warning);
  }
  .count {
    font-weight: 450;
  }
</style>
