<!-- @component A Candidate, or a fact that is stale or soon will be, with what helps to decide on it. -->
<script lang="ts">
  import AdviceList from "../import/AdviceList.svelte";
  import type { MemoryRecord, Waiting } from "../lib/bindings.ts";
  import Notice from "../lib/components/Notice.svelte";
  import { projectName } from "../lib/overview.svelte.ts";
  import ActionButton from "../memory/ActionButton.svelte";
  import ActionPane from "../memory/ActionPane.svelte";
  import { type Action, actionsOn } from "../memory/actions.ts";
  import { decide } from "../memory/decide.svelte.ts";
  import { shelfLife, targetOf } from "../memory/describe.ts";
  import Episodes from "../memory/Episodes.svelte";
  import Fact from "../memory/Fact.svelte";
  import { t as shared } from "../memory/messages.ts";
  import Properties from "../memory/Properties.svelte";
  import Related from "../memory/Related.svelte";
  import StaleNotice from "../memory/StaleNotice.svelte";
  import Suggestion from "../memory/Suggestion.svelte";
  import NewName from "../memory/ties/NewName.svelte";
  import Triggers from "../memory/Triggers.svelte";
  import type { Verdicts } from "../memory/verdicts.svelte.ts";
  import SharedFiles from "../settings/files/SharedFiles.svelte";
  import { appraising } from "./appraisal.ts";
  import { t } from "./messages.ts";
  import { t as paired } from "./pair-messages.ts";
  import { projectsOf } from "./queue.ts";

  let { item, verdicts }: { item: Waiting; verdicts: Verdicts } = $props();
  const id = $derived(item.memory_id);
  const isCandidate = $derived(item.lifecycle_state === "CANDIDATE");
  const isLesson = $derived(isCandidate && item.times_told > 0);
  const appraised = appraising(() => id);
  const appraisal = $derived(appraised());

  const similar = $derived(
    appraisal?.similar.filter((old) => old.memory_id !== item.updates?.memory_id) ?? [],
  );
  const replaceable = $derived(similar.filter((old) => appraisal?.replaceable.includes(old.memory_id)));
  const replacing = $derived(
    replaceable.map((old, index): Action => ({
      label: t("approveInPlace"),
      keys: String(index + 1),
      run: () => decide([item], { kind: "replace", old: targetOf(old) }),
    })),
  );

  const suggestion = $derived.by((): Action | undefined => {
    const freshness = item.freshness_policy.kind === "manual" && appraisal?.shelf_life;
    if (!freshness) return undefined;
    return {
      label: shared(isCandidate ? "keepFor" : "confirmFor", { time: shelfLife(freshness) }),
      keys: "t",
      run: () => decide([item], { kind: "shelf_life", freshness }),
    };
  });

  const confining = $derived(
    item.proposed_in.map((project_id, index): Action => ({
      label: item.proposed_in.length > 1 ? t("keepTo", { project: projectName(project_id) }) : t("keepToIt"),
      keys: index === 0 ? "p" : undefined,
      run: () => decide([item], { kind: "move", scope: "PROJECT", project_id }),
    })),
  );

  /** Where it probably updates a fact, these take the place of Approve. */
  function updating(old: MemoryRecord): Action[] {
    return [
      {
        label: paired("replace"),
        keys: "a",
        place: "primary",
        run: () => decide([item], { kind: "replace", old: targetOf(old) }),
      },
      {
        label: paired("keepBoth"),
        keys: "b",
        place: "main",
        run: () => decide([item], { kind: "keep_both", others: [old.memory_id] }),
      },
    ];
  }

  const actions = $derived([
    ...actionsOn([item], { inReview: true }).flatMap((action) =>
      item.updates && action.place === "primary" ? updating(item.updates) : action,
    ),
    ...confining,
    ...replacing,
    ...(suggestion ? [suggestion] : []),
  ]);
</script>

<ActionPane item={id} {actions} {verdicts}>
  <Fact record={item} />
  <StaleNotice record={item} />
  <NewName record={item} {verdicts} />
  {#if confining.length > 0}
    <Notice tone="warning" title={t("appliesEverywhere")}>
      <p>{t("proposedIn", { projects: projectsOf(item) })}</p>
      <div class="confining row">
        {#each confining as action (action.label)}<ActionButton {action} {verdicts} />{/each}
      </div>
    </Notice>
  {/if}
  {#if isLesson}
    <Episodes
      ids={item.episodes}
      lesson={{ fact: item.fact, title: t("told", { times: item.times_told }) }}
    />
  {/if}
  <Triggers record={item} />
  {#if isCandidate}<SharedFiles {id} />{/if}
  <Related title={shared("wouldReplace")} records={item.would_replace} against={item.fact} />
  <Related title={paired("updates")} records={item.updates ? [item.updates] : []} against={item.fact} />
  <Related title={paired("repeats")} records={item.repeats}>
    {#snippet action(repeat: MemoryRecord)}
      <ActionButton
        action={{ label: paired("approveApart"), run: () => decide([repeat], { kind: "approve" }) }}
        {verdicts}
      />
    {/snippet}
  </Related>
  {#if suggestion}<Suggestion><ActionButton action={suggestion} {verdicts} /></Suggestion>{/if}
  {#if appraisal}
    <Related title={t("similar")} records={similar} against={item.fact}>
      {#snippet action(old: MemoryRecord)}
        {const replace = $derived(replacing[replaceable.indexOf(old)])}
        {#if replace}<ActionButton action={replace} {verdicts} />{/if}
      {/snippet}
    </Related>
    <AdviceList advice={appraisal.advice} />
  {/if}
  {#if !isLesson}<Episodes ids={item.episodes} />{/if}
  <Properties record={item} />
</ActionPane>

<style>
  .confining {
    flex-wrap: wrap;
    margin-block-start: 8px;
  }
  .confining :global(.button) {
    block-size: auto;
    min-block-size: 24px;
    max-inline-size: 100%;
    white-space: normal;
  }
</style>
