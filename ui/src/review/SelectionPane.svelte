<script lang="ts">
  import type { Waiting } from "../lib/bindings.ts";
  import AffectedList from "../lib/components/AffectedList.svelte";
  import ActionPane from "../memory/ActionPane.svelte";
  import { actionsOn } from "../memory/actions.ts";
  import type { Cursor } from "../memory/cursor.svelte.ts";
  import Selection from "../memory/Selection.svelte";
  import type { Verdicts } from "../memory/verdicts.svelte.ts";
  import WordDiff from "../memory/WordDiff.svelte";
  import ItemSummary from "./ItemSummary.svelte";
  import { t } from "./messages.ts";
  import { t as paired } from "./pair-messages.ts";
  import { projectsOf } from "./queue.ts";

  const MOST_COMPARED = 20;

  let { cursor, verdicts }: { cursor: Cursor<Waiting>; verdicts: Verdicts } = $props();
  const replaced = $derived(
    cursor.ticked.flatMap((item) => item.would_replace.map((old) => ({ old, item }))),
  );
  const spreading = $derived(
    cursor.ticked
      .filter((item) => item.proposed_in.length > 0)
      .map((item) => ({ text: item.fact, note: projectsOf(item) })),
  );
  const updating = $derived(
    cursor.ticked.flatMap(({ fact, updates }) => (updates ? { text: fact, note: updates.fact } : [])),
  );
  const title = $derived(t("selectionReplaces", { count: replaced.length }));
</script>

<ActionPane item="selection" actions={actionsOn(cursor.ticked, { isBulk: true, inReview: true })} {verdicts}>
  <Selection {cursor} />
  <AffectedList label={t("selectionSpreads", { count: spreading.length })} items={spreading} />
  <AffectedList label={paired("selectionUpdates")} items={updating} />
  {#if replaced.length > 0}
    <section class="stack" aria-label={title}>
      <h2 class="small">{title}</h2>
      <ul class="card divided">
        {#each replaced.slice(0, MOST_COMPARED) as { old, item } (old.record_id + item.record_id)}
          <li><WordDiff before={old.fact} after={item.fact} /></li>
        {/each}
      </ul>
    </section>
  {/if}
  {#if cursor.nearest}<ItemSummary item={cursor.nearest} />{/if}
</ActionPane>

<style>
  section {
    --gap: 8px;
  }
</style>
