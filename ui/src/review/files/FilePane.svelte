<!-- @component All that waits from one file, or has left it, to be decided at once. -->
<script lang="ts">
  import type { Group } from "../../lib/bindings.ts";
  import { common } from "../../lib/messages.ts";
  import ActionPane from "../../memory/ActionPane.svelte";
  import { type Action, actionsOn } from "../../memory/actions.ts";
  import { scopeName, shortTopic } from "../../memory/describe.ts";
  import PrivateMark from "../../memory/PrivateMark.svelte";
  import type { Verdicts } from "../../memory/verdicts.svelte.ts";
  import WordDiff from "../../memory/WordDiff.svelte";
  import Words from "../../memory/Words.svelte";
  import SharedFiles from "../../settings/files/SharedFiles.svelte";
  import { keyOf } from "../queue.ts";
  import { summaryOf } from "./file.ts";
  import { t } from "./messages.ts";

  const STEP = 100;

  let { group, verdicts, onopen }: { group: Group; verdicts: Verdicts; onopen: () => void } = $props();
  const { kind, origin, scope } = $derived(group.heading);
  let limit = $state(STEP);
  // What would replace a fact must not hide below the rest.
  const ordered = $derived(
    group.items.toSorted((one, other) => other.would_replace.length - one.would_replace.length),
  );
  const shareable = $derived(group.items.find((item) => !item.private && !item.from_teammate));
  const actions = $derived<Action[]>([
    ...actionsOn(group.items, { isBulk: true, inReview: true }),
    { label: t("open"), keys: "o", place: "main", run: onopen },
  ]);
</script>

<ActionPane item={keyOf(group)} {actions} {verdicts}>
  <header class="stack">
    <h2><bdi dir="ltr">{origin}</bdi></h2>
    <p class="muted">
      {#if scope}<bdi>{scopeName(scope)}</bdi> ·{/if}
      {summaryOf(group)}
    </p>
    <p>
      {t(kind === "left" ? "leftHelp" : "importHelp")}
      {#if kind === "import" && group.items[0]?.said_in}{t("followsHelp")}{/if}
    </p>
  </header>
  {#if kind === "import" && shareable}<SharedFiles id={shareable.memory_id} />{/if}
  <ul class="card divided">
    {#each ordered.slice(0, limit) as item (item.memory_id)}
      {const notes = $derived([item.from_teammate && t("fromTeammate"), shortTopic(item)].filter(Boolean))}
      <li>
        {#each item.would_replace as old (old.record_id)}
          <WordDiff before={old.fact} after={item.fact} />
        {:else}
          <p class="written" dir="auto"><Words fact={item.fact} /></p>
        {/each}
        {#if notes.length > 0 || item.private}
          <p class="row muted small">
            <bdi class="truncate grow">{notes.join(" · ")}</bdi>
            {#if item.private}<PrivateMark />{/if}
          </p>
        {/if}
      </li>
    {/each}
    {#if group.total > limit}
      <li class="row">
        <span class="muted grow">{common("andMore", { count: group.total - limit })}</span>
        {#if group.items.length > limit}
          <button class="button compact" onclick={() => (limit += STEP)}>{common("showMore")}</button>
        {/if}
      </li>
    {/if}
  </ul>
</ActionPane>

<style>
  header {
    --gap: 6px;
  }
  h2 {
    font-size: 17px;
    overflow-wrap: anywhere;
  }
  ul > li {
    padding: 8px 12px;
  }
</style>
