<!--
@component
The queue beside the item under review. Rows only select, and an arrival never moves the selection,
so nothing that comes in can end up under a click or a key that was meant for something else.
-->
<script lang="ts">
  import { untrack } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import type { MemoryId } from "../lib/bindings.ts";
  import Split from "../lib/components/Split.svelte";
  import { shortcutOf, stepThrough } from "../lib/keys.ts";
  import { place } from "../lib/navigation.svelte.ts";
  import { isInConflict } from "../memory/describe.ts";
  import CandidatePane from "./CandidatePane.svelte";
  import ConflictPane from "./ConflictPane.svelte";
  import type { Group } from "./groups.ts";
  import InboxGroup from "./InboxGroup.svelte";
  import StalePane from "./StalePane.svelte";
  import { Verdicts } from "./verdicts.svelte.ts";

  let { groups, onmore }: { groups: Group[]; onmore?: () => void } = $props();
  const folded = new SvelteSet<string>();
  const items = $derived(groups.flatMap((group) => (folded.has(group.key) ? [] : group.items)));

  let selectedId = $state(untrack(() => place.memory));
  let earlierIds: MemoryId[] = [];

  const find = (id?: MemoryId) =>
    items.find((item) => item.memory_id === id) ??
    items.find((item) => item.heads?.some((head) => head.memory_id === id));

  /** When the selected item leaves, the one that followed it takes over. */
  function nextInLine() {
    const index = selectedId ? earlierIds.indexOf(selectedId) : -1;
    const nearestFirst = [...earlierIds.slice(index + 1), ...earlierIds.slice(0, index + 1).reverse()];
    return find(nearestFirst.find(find)) ?? items[0];
  }

  const selected = $derived(find(selectedId) ?? nextInLine());
  const verdicts = new Verdicts(() => selected);

  $effect(() => {
    selectedId = selected?.memory_id;
    earlierIds = items.map((item) => item.memory_id);
  });

  function select(id: MemoryId) {
    selectedId = id;
    verdicts.noteChosen();
  }

  function onkeydown(event: KeyboardEvent) {
    const next = stepThrough(items, selected, shortcutOf(event));
    if (!next) return;
    event.preventDefault();
    select(next.memory_id);
  }
</script>

<svelte:window {onkeydown} />

<Split label="Waiting for review">
  {#snippet list()}
    {#each groups as group (group.key)}
      <InboxGroup
        {group}
        selected={selected?.memory_id}
        isFolded={folded.has(group.key)}
        onfold={() => folded.delete(group.key) || folded.add(group.key)}
        onselect={select}
      />
    {/each}
    {#if onmore}<p class="end"><button class="button" onclick={onmore}>Show more</button></p>{/if}
  {/snippet}
  {#snippet pane()}
    {#if !selected}
      <p class="end muted">Unfold a group to review what is in it.</p>
    {:else if isInConflict(selected)}
      <ConflictPane detail={selected} {verdicts} />
    {:else if selected.lifecycle_state === "STALE"}
      <StalePane detail={selected} {verdicts} />
    {:else}
      <CandidatePane detail={selected} {verdicts} />
    {/if}
  {/snippet}
</Split>

<style>
  .end {
    margin: auto;
    padding: 16px;
    text-align: center;
  }
</style>
