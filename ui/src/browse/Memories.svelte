<script lang="ts">
  import FileUp from "@lucide/svelte/icons/file-up";
  import Plus from "@lucide/svelte/icons/plus";
  import { importFiles } from "../import/open.ts";
  import { call } from "../lib/api.ts";
  import type { Counts, Listing, MemoryRecord } from "../lib/bindings.ts";
  import Loaded from "../lib/components/Loaded.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import { TYPES } from "../lib/labels.ts";
  import { common } from "../lib/messages.ts";
  import { place } from "../lib/navigation.svelte.ts";
  import { type Offered, useUndo } from "../memory/decide.svelte.ts";
  import { shortTopic } from "../memory/describe.ts";
  import EditDialog from "../memory/EditDialog.svelte";
  import ListAndPane from "../memory/ListAndPane.svelte";
  import MemoryRow from "../memory/MemoryRow.svelte";
  import { editor, t as shared } from "../memory/messages.ts";
  import { type Answer, Results } from "../memory/results.svelte.ts";
  import SearchField from "../memory/SearchField.svelte";
  import FilterBar from "./FilterBar.svelte";
  import { filtersOf, listingOf, NO_FILTERS, USUAL_FILTERS } from "./filters.ts";
  import MemoryPane from "./MemoryPane.svelte";
  import { t } from "./messages.ts";
  import NoMemories from "./NoMemories.svelte";

  let { counts }: { counts: Counts } = $props();
  let filters = $state(filtersOf(place.listing));

  $effect(() => {
    Object.assign(filters, filtersOf(place.listing));
  });

  const listing = $derived(listingOf(filters));
  const results = new Results(
    (listing: Listing) => call("list", { listing }),
    () => listing,
  );
  const { cursor } = results;

  function add() {
    openDialog(EditDialog, {
      purpose: "add",
      project: listing.project_id,
      onsaved: (saved: MemoryRecord) => (cursor.id = saved.memory_id),
    });
  }

  function timeOf(record: MemoryRecord, { sort, expiring }: Listing) {
    if (sort === "expiry" || expiring) return record.expires_at;
    return sort === "changed" || sort === "untouched" ? record.changed_at : record.created_at;
  }

  useUndo((id) => (cursor.id = id));
</script>

<header class="bar">
  <h1>{t("title")}</h1>
  <span class="count muted">{t("currentCount", { count: counts.current })}</span>
  <SearchField label={t("search")} bind:query={filters.query} onstep={(step: number) => cursor.move(step)} />
  <button class="button" onclick={() => importFiles()}>
    <FileUp size={14} />
    {t("import")}
  </button>
  <button class="button primary" onclick={add}><Plus size={14} /> {editor("addAction")}</button>
</header>
<FilterBar bind:filters />

<Loaded from={results}>
  {#snippet children({ listing: shown, items }: Answer<Listing, Offered>)}
    {#if items.length === 0 && !cursor.id}
      <NoMemories
        listing={shown}
        {counts}
        onadd={add}
        onwiden={() => Object.assign(filters, NO_FILTERS, { query: filters.query })}
        onreset={() => Object.assign(filters, USUAL_FILTERS)}
      />
    {:else}
      <ListAndPane
        label={t("title")}
        rows={items}
        keyOf={(record: MemoryRecord) => record.memory_id}
        current={cursor.id}
        hints={[
          { keys: ["ArrowUp", "ArrowDown"], label: shared("move") },
          { keys: ["x"], label: shared("select") },
          { keys: ["u"], label: common("undo") },
          { keys: ["$mod+a"], label: shared("selectAll") },
        ]}
        onend={() => results.more()}
      >
        {#snippet row(record: MemoryRecord, index: number)}
          <MemoryRow
            {record}
            {cursor}
            note={shortTopic(record) ?? TYPES[record.memory_type]}
            at={timeOf(record, shown)}
            withState={shown.state !== "current"}
            tabStop={index === 0 && !cursor.item}
          />
        {/snippet}
        {#snippet pane()}
          {#if cursor.id}<MemoryPane id={cursor.id} {cursor} />{/if}
        {/snippet}
      </ListAndPane>
    {/if}
  {/snippet}
</Loaded>

<style>
  .count {
    margin-inline-end: 8px;
    white-space: nowrap;
  }
</style>
