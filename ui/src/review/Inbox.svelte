<!--
@component
The queue beside the item under review. Rows only select, and an arrival never moves the cursor, so
nothing that comes in can end up under a click or a key that was meant for something else.
-->
<script lang="ts">
  import { type Snippet, untrack } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import { agentName } from "../lib/agents.ts";
  import type { Group, MemoryId, Waiting } from "../lib/bindings.ts";
  import { useCommands } from "../lib/commands.svelte.ts";
  import { STALE_REASONS } from "../lib/labels.ts";
  import { common } from "../lib/messages.ts";
  import { place } from "../lib/navigation.svelte.ts";
  import { announce } from "../lib/toast.svelte.ts";
  import { Cursor, MOST_SELECTED } from "../memory/cursor.svelte.ts";
  import { useUndo } from "../memory/decide.svelte.ts";
  import { isInConflict, shortTopic } from "../memory/describe.ts";
  import ListAndPane from "../memory/ListAndPane.svelte";
  import MemoryRow from "../memory/MemoryRow.svelte";
  import { t as shared } from "../memory/messages.ts";
  import { Verdicts } from "../memory/verdicts.svelte.ts";
  import ConflictPane from "./ConflictPane.svelte";
  import FilePane from "./files/FilePane.svelte";
  import FileRow from "./files/FileRow.svelte";
  import { t as ofFiles } from "./files/messages.ts";
  import GroupHeading from "./GroupHeading.svelte";
  import ItemPane from "./ItemPane.svelte";
  import { t } from "./messages.ts";
  import { t as paired } from "./pair-messages.ts";
  import { keyOf, PAGE } from "./queue.ts";
  import SelectionPane from "./SelectionPane.svelte";

  /** A group's heading, one of its items, the end of one that is not all loaded, or a whole file. */
  type Row = { key: string; group: Group; item?: Waiting; isRest?: boolean; isWhole?: boolean };

  interface Props {
    groups: Group[];
    /** The vault's answer that `groups` were made from. */
    loaded: unknown;
    /** Loads the first `count` items of the queue. */
    loadUpTo: (count: number) => Promise<void>;
    empty: Snippet;
  }

  let { groups, loaded, loadUpTo, empty }: Props = $props();
  const folded = new SvelteSet<string>();
  /** A file is one item until it is opened. Its first fact stands for it under the cursor. */
  const opened = new SvelteSet<string>();
  const rows = $derived(
    groups.flatMap((group): Row[] => {
      const key = keyOf(group);
      const [first] = group.items;
      if (first && group.is_one_item && !opened.has(key))
        return [{ key: first.memory_id, group, item: first, isWhole: true }];
      if (folded.has(key)) return [{ key, group }];
      return [
        { key, group },
        ...group.items.map((item) => ({ key: item.memory_id, group, item })),
        ...(isCutShort(group) ? [{ key: `${key} rest`, group, isRest: true }] : []),
      ];
    }),
  );
  const items = $derived(rows.flatMap((row) => row.item ?? []));
  const tickable = $derived(groups.flatMap((group) => (group.is_selectable ? group.items : [])));

  const cursor = new Cursor(
    () => items,
    () => tickable,
  );
  const shown = $derived(cursor.nearest);
  const shownRow = $derived(rows.find((row) => shown && row.item === shown));
  const shownGroup = $derived(shownRow?.group);
  const shownFile = $derived(shownRow?.isWhole ? shownGroup : undefined);
  const verdicts = new Verdicts(
    () => loaded,
    () =>
      shownFile?.items ??
      (shown ? [shown, ...shown.heads, ...shown.would_replace, shown.updates ?? shown] : []),
  );

  $effect(() => {
    if (shown) cursor.id = shown.memory_id;
  });

  // What is ticked is on show.
  $effect(() => {
    for (const group of groups)
      if (group.is_one_item && group.items.some((item) => cursor.isTicked(item))) opened.add(keyOf(group));
  });

  $effect(() => {
    const file = shownFile;
    const missing = file ? Math.min(file.total, MOST_SELECTED) - file.items.length : 0;
    if (missing > 0) untrack(() => void loadMore(file, missing));
  });

  $effect(() => {
    const { memory, listing, atImport } = place;
    const kind = atImport ? "import" : listing?.state;
    const ofKind = (wanted?: string) => groups.find((group) => group.heading.kind === wanted);
    untrack(() =>
      show(memory ?? (ofKind(kind) ?? (kind === "stale" ? ofKind("left") : undefined))?.items[0]?.memory_id),
    );
  });

  function show(id?: MemoryId) {
    const holds = (item: Waiting) =>
      [item, ...item.heads, ...item.repeats].some((record) => record.memory_id === id);
    const group = groups.find((group) => group.items.some(holds));
    if (!group) return;
    folded.delete(keyOf(group));
    if (id === place.memory || group.items[0]?.memory_id !== id) opened.add(keyOf(group));
    cursor.id = group.items.find(holds)?.memory_id;
  }

  function fold(group: Group) {
    if (!group.is_one_item) return void folded.add(keyOf(group));
    cursor.tick(group.items, false);
    opened.delete(keyOf(group));
    cursor.id = group.items[0]?.memory_id;
  }

  function unfoldAll() {
    folded.clear();
    for (const file of groups.filter((group) => group.is_one_item)) opened.add(keyOf(file));
  }

  function noteOf(group: Group, item: Waiting) {
    if (item.risks) return item.proposer ? agentName(item.proposer) : item.source_provenance.source_ref;
    if (item.heads.length > 0) return t("versions", { count: item.heads.length });
    if (item.stale_reason) return STALE_REASONS[item.stale_reason];
    if (item.would_replace.length > 0) return t("replaces", { count: item.would_replace.length });
    if (item.from_teammate) return ofFiles("fromTeammate");
    if (item.updates) return paired("updatesOne");
    if (item.repeats.length > 0) return paired("wordings", { count: item.repeats.length + 1 });
    if (item.proposed_in.length > 0) return t("forEveryProject");
    if (item.times_told > 0) return t("toldBriefly", { times: item.times_told });
    if (group.heading.kind === "agent") return item.source_provenance.source_ref;
    return item.proposer ? agentName(item.proposer) : shortTopic(item);
  }

  function isCutShort(group: Group) {
    return group.items.length < group.total;
  }

  function totalOf(some: Group[]) {
    return some.reduce((sum, group) => sum + group.total, 0);
  }

  async function loadMore(group: Group | undefined, count = PAGE) {
    if (group) await loadUpTo(totalOf(groups.slice(0, groups.indexOf(group))) + group.items.length + count);
  }

  function toggle(group: Group) {
    if (cursor.areTicked(group.items)) cursor.tick(group.items, false);
    else return tickWhole([group]);
  }

  /** Ticks what is not loaded yet too, and says so if there is too much of that. */
  async function tickWhole(wanted: Group[]) {
    const keys = wanted.filter((group) => group.is_selectable).map(keyOf);
    const present = () => groups.filter((group) => keys.includes(keyOf(group)));
    const loadedItems = () => present().flatMap((group) => group.items);
    const cutShort = present().find(isCutShort);
    if (cutShort)
      await loadMore(cutShort, Math.min(totalOf(present()), MOST_SELECTED) - loadedItems().length);
    const ticked = loadedItems();
    cursor.tick(ticked);
    if (ticked.length < totalOf(present())) announce(shared("onlyFirstSelected", { count: ticked.length }));
  }

  useUndo(show);
  useCommands(() =>
    groups.length === 0
      ? []
      : [
          ...cursor.commands(),
          { label: t("selectGroup"), keys: "g", run: () => shownGroup && toggle(shownGroup) },
          { label: shared("selectAll"), keys: "$mod+a", run: () => tickWhole(groups) },
          { label: t("foldGroup"), keys: "f", run: () => shownGroup && fold(shownGroup) },
          { label: t("unfoldAll"), keys: "Shift+f", run: unfoldAll },
        ],
  );
</script>

{#if groups.length === 0}
  {@render empty()}
{:else}
  <ListAndPane
    label={t("queue")}
    {rows}
    keyOf={({ key }: Row) => key}
    current={shown?.memory_id}
    hints={[
      { keys: ["ArrowUp", "ArrowDown"], label: shared("move") },
      { keys: ["x"], label: shared("select") },
      { keys: ["g"], label: t("group") },
      { keys: ["u"], label: common("undo") },
    ]}
    onend={() => loadMore(rows.find((row) => row.isRest)?.group)}
  >
    {#snippet row({ key, group, item, isRest, isWhole }: Row)}
      {#if isWhole}
        <FileRow
          {group}
          isCurrent={cursor.id === key}
          onchoose={() => (cursor.id = key)}
          onopen={() => opened.add(keyOf(group))}
        />
      {:else if item}
        <MemoryRow
          record={item}
          {cursor}
          note={noteOf(group, item)}
          at={group.heading.kind === "expiring" ? item.expires_at : item.proposer && item.created_at}
          tickable={group.is_selectable}
        />
      {:else if isRest}
        <p class="rest row muted">
          <span class="grow">{common("andMore", { count: group.total - group.items.length })}</span>
          <button class="button compact" onclick={() => loadMore(group)}>{common("showMore")}</button>
        </p>
      {:else}
        <GroupHeading
          {group}
          {cursor}
          isFolded={folded.has(key)}
          onfold={() => folded.delete(key) || fold(group)}
          ontick={() => toggle(group)}
        />
      {/if}
    {/snippet}
    {#snippet pane()}
      {#if cursor.ticked.length > 0}
        <SelectionPane {cursor} {verdicts} />
      {:else if !shown}
        <p class="unfold muted">{t("unfoldOne")}</p>
      {:else if shownFile}
        {#key keyOf(shownFile)}
          <FilePane group={shownFile} {verdicts} onopen={() => shownFile && opened.add(keyOf(shownFile))} />
        {/key}
      {:else if isInConflict(shown)}
        <ConflictPane item={shown} {verdicts} />
      {:else}
        <ItemPane item={shown} {verdicts} />
      {/if}
    {/snippet}
  </ListAndPane>
{/if}

<style>
  .rest {
    padding: 8px 16px;
  }
  .unfold {
    margin: auto;
    padding: 16px;
  }
</style>
