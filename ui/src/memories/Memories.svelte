<script lang="ts">
  import FileUp from "@lucide/svelte/icons/file-up";
  import Plus from "@lucide/svelte/icons/plus";
  import ImportDialog from "../import/ImportDialog.svelte";
  import { call } from "../lib/api.ts";
  import type { Counts, Listing, MemoryId, MemoryRecord, Page } from "../lib/bindings.ts";
  import Loaded from "../lib/components/Loaded.svelte";
  import Split from "../lib/components/Split.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import { number } from "../lib/format.ts";
  import { shortcutOf, stepThrough } from "../lib/keys.ts";
  import { TYPES } from "../lib/labels.ts";
  import { live } from "../lib/live.svelte.ts";
  import { shortTopic } from "../memory/describe.ts";
  import EditDialog from "../memory/EditDialog.svelte";
  import MemoryRow from "../memory/MemoryRow.svelte";
  import FilterBar from "./FilterBar.svelte";
  import { listingOf, NO_FILTERS, USUAL_FILTERS } from "./filters.ts";
  import MemoryPane from "./MemoryPane.svelte";
  import NoMemories from "./NoMemories.svelte";

  const PAGE = 100;

  let { counts }: { counts: Counts } = $props();
  let filters = $state({ ...USUAL_FILTERS });
  const listing = $derived(listingOf(filters));
  /** Begins again with each new search. */
  let paging = $derived({ listing, limit: PAGE });

  const results = live(
    async ({ listing, limit }) => ({ listing, ...(await call("list", { listing: { ...listing, limit } })) }),
    () => paging,
  );
  const ids = $derived(results.value?.items.map((record) => record.memory_id) ?? []);
  const answered = $derived(results.value?.listing);

  /** It outlasts reloads, even one that takes its memory off the list, but not a new search. */
  let selection = $derived<{ of: typeof answered; id?: MemoryId }>({ of: answered });
  const select = (id?: MemoryId) => (selection = { of: answered, id });

  $effect(() => {
    if (!selection.id && ids[0]) select(ids[0]);
  });

  function step(event: KeyboardEvent, key = shortcutOf(event)) {
    const next = stepThrough(ids, selection.id, key);
    if (!next) return;
    event.preventDefault();
    select(next);
  }

  function add() {
    openDialog(EditDialog, { purpose: "add", onsaved: (saved: MemoryRecord) => select(saved.memory_id) });
  }
</script>

<svelte:window onkeydown={step} />

<header class="bar">
  <h1>Memories</h1>
  <span class="muted grow">{number(counts.current)} current</span>
  <button class="button" onclick={() => openDialog(ImportDialog, {})}><FileUp size={14} /> Import</button>
  <button class="button primary" onclick={add}><Plus size={14} /> Add memory</button>
</header>
<FilterBar bind:filters onstep={step} />

<Loaded from={results}>
  {#snippet children({ items, more, listing: shown }: Page<MemoryRecord> & { listing: Listing })}
    {#if items.length === 0 && !selection.id}
      <NoMemories
        listing={shown}
        {counts}
        onadd={add}
        onwiden={() => (filters = { ...NO_FILTERS, query: filters.query })}
        onreset={() => (filters = { ...USUAL_FILTERS })}
      />
    {:else}
      <Split label="Memories">
        {#snippet list()}
          <ul>
            {#each items as record, index (record.memory_id)}
              <MemoryRow
                {record}
                note={shortTopic(record) ?? TYPES[record.memory_type]}
                at={record.created_at}
                withState={shown.state !== "current"}
                selected={record.memory_id === selection.id}
                tabStop={index === 0}
                onselect={() => select(record.memory_id)}
              />
            {/each}
          </ul>
          {#if more}
            <p class="end">
              <button class="button" onclick={() => (paging = { listing, limit: paging.limit + PAGE })}>
                Show more
              </button>
            </p>
          {:else if items.length === 0}
            <p class="end muted">Nothing else is here. Change the filters to see more.</p>
          {/if}
        {/snippet}
        {#snippet pane()}
          {#if selection.id}<MemoryPane id={selection.id} onselect={select} />{/if}
        {/snippet}
      </Split>
    {/if}
  {/snippet}
</Loaded>

<style>
  .end {
    padding: 16px;
    text-align: center;
  }
</style>
