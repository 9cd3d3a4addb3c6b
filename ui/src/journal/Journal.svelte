<script lang="ts">
  import CalendarRange from "@lucide/svelte/icons/calendar-range";
  import MessagesSquare from "@lucide/svelte/icons/messages-square";
  import Notebook from "@lucide/svelte/icons/notebook-pen";
  import Plus from "@lucide/svelte/icons/plus";
  import SearchX from "@lucide/svelte/icons/search-x";
  import { t as history } from "../import/history/messages.ts";
  import { readHistory } from "../import/open.ts";
  import { call } from "../lib/api.ts";
  import type { JournalKind, JournalListing, MemoryRecord } from "../lib/bindings.ts";
  import { useCommands } from "../lib/commands.svelte.ts";
  import Empty from "../lib/components/Empty.svelte";
  import Loaded from "../lib/components/Loaded.svelte";
  import Segmented from "../lib/components/Segmented.svelte";
  import Select from "../lib/components/Select.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import { timeOfDay } from "../lib/format.ts";
  import { optionsOf } from "../lib/labels.ts";
  import { go } from "../lib/navigation.svelte.ts";
  import { knownProjects } from "../lib/overview.svelte.ts";
  import ListAndPane from "../memory/ListAndPane.svelte";
  import MemoryRow from "../memory/MemoryRow.svelte";
  import { t as shared } from "../memory/messages.ts";
  import { releaseKeys } from "../memory/release-keys.ts";
  import { type Answer, Results } from "../memory/results.svelte.ts";
  import SearchField from "../memory/SearchField.svelte";
  import { speakerOf } from "../memory/speaker.ts";
  import EntryDialog from "./EntryDialog.svelte";
  import EntryPane from "./EntryPane.svelte";
  import { t, VIEWS } from "./messages.ts";
  import OutcomeBadge from "./OutcomeBadge.svelte";
  import { dayOf, type Row, rowsOf, weekOf } from "./timeline.ts";
  import Upkeep from "./Upkeep.svelte";

  const PERIODS = { episode: dayOf, summary: weekOf };

  let query = $state("");
  let kind: JournalKind = $state("episode");
  let project = $state("");

  // A search looks through episodes and summaries alike.
  const listing: JournalListing = $derived({
    project_id: project || undefined,
    ...(query.trim() ? { query } : { kind }),
  });
  const results = new Results(
    (listing: JournalListing) => call("journal", { listing }),
    () => listing,
  );
  const { cursor } = results;
  const projects = $derived([
    { value: "", label: t("anyProject") },
    ...knownProjects().map(({ project_id, name }) => ({ value: project_id, label: name })),
  ]);

  function view(choice: JournalKind) {
    [kind, query] = [choice, ""];
  }

  function add() {
    openDialog(EntryDialog, { onsaved: (saved: MemoryRecord) => (cursor.id = saved.memory_id) });
  }

  useCommands(() => {
    const other = kind === "episode" ? "summary" : "episode";
    return [
      { label: t("addEntry"), keys: "n", icon: Plus, run: add },
      { label: history("title"), icon: MessagesSquare, run: readHistory },
      { label: VIEWS[other], keys: "v", run: () => view(other) },
    ];
  });
</script>

<header class="bar">
  <h1>{t("title")}</h1>
  <SearchField label={t("search")} bind:query onstep={(step: number) => cursor.move(step)} />
  <button class="button" onclick={readHistory}><MessagesSquare size={14} /> {history("title")}</button>
  <button class="button primary" onclick={add}><Plus size={14} /> {t("addEntry")}</button>
</header>
<div class="bar tools small" {@attach releaseKeys}>
  <Segmented label={t("view")} options={optionsOf(VIEWS)} value={kind} onchange={view} />
  <Select aria-label={t("filterProject")} options={projects} bind:value={project} />
  <span class="grow"></span>
  <Upkeep />
</div>

<Loaded from={results}>
  {#snippet children({ items, listing: shown }: Answer<JournalListing>)}
    {#if items.length > 0 || cursor.id}
      <ListAndPane
        label={t("title")}
        rows={rowsOf(items, shown.kind && PERIODS[shown.kind])}
        keyOf={(row: Row) => row.key}
        current={cursor.id}
        hints={[
          { keys: ["ArrowUp", "ArrowDown"], label: shared("move") },
          { keys: ["x"], label: shared("select") },
          { keys: ["n"], label: t("addEntry") },
        ]}
        onend={() => results.more()}
      >
        {#snippet row(row: Row, index: number)}
          {#if "heading" in row}
            <h2 class="small">{row.heading}</h2>
          {:else}
            <MemoryRow
              record={row.entry}
              {cursor}
              note={speakerOf(row.entry)}
              at={shown.kind ? undefined : row.entry.created_at}
              tabStop={index <= 1 && !cursor.item}
            >
              <OutcomeBadge outcome={row.entry.outcome} />
              {#if shown.kind === "episode"}{timeOfDay(row.entry.created_at)}{/if}
            </MemoryRow>
          {/if}
        {/snippet}
        {#snippet pane()}
          {#if cursor.id}<EntryPane id={cursor.id} {cursor} />{/if}
        {/snippet}
      </ListAndPane>
    {:else if shown.query || shown.project_id}
      <Empty icon={SearchX} title={t("noMatch")}>
        {t("noMatchHelp")}
        {#snippet actions()}
          <button class="button" onclick={() => ([query, project] = ["", ""])}>{t("showAll")}</button>
        {/snippet}
      </Empty>
    {:else if shown.kind === "summary"}
      <Empty icon={CalendarRange} title={t("noSummaries")}>{t("noSummariesHelp")}</Empty>
    {:else}
      <Empty icon={Notebook} title={t("noEpisodes")}>
        {t("noEpisodesHelp")}
        {#snippet actions()}
          <button class="button primary" onclick={() => go("agents")}>{t("switchOn")}</button>
          <button class="button" onclick={add}>{t("writeOne")}</button>
        {/snippet}
      </Empty>
    {/if}
  {/snippet}
</Loaded>

<style>
  h1 {
    margin-inline-end: 8px;
  }
  .tools {
    flex-wrap: wrap;
    gap: 6px;
    min-block-size: 43px;
  }
  .tools :global(select) {
    max-inline-size: 150px;
    min-block-size: 28px;
    padding-block: 2px;
  }
  h2 {
    padding: 8px 13px;
    border-block-end: 1px solid var(--line);
    background: var(--sunken);
  }
</style>
