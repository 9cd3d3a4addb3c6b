<script lang="ts">
  import { call } from "../lib/api.ts";
  import type { MemoryRecord, Waiting } from "../lib/bindings.ts";
  import Time from "../lib/components/Time.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import { ACTIONS, LIFECYCLES, TYPES } from "../lib/labels.ts";
  import ActionButton from "../memory/ActionButton.svelte";
  import ActionPane from "../memory/ActionPane.svelte";
  import type { Action } from "../memory/actions.ts";
  import { settle } from "../memory/decide.svelte.ts";
  import { actorName, scopeName, shelfLife, whoChanged } from "../memory/describe.ts";
  import { wordDiff } from "../memory/diff.ts";
  import { t as shared } from "../memory/messages.ts";
  import RiskNotice from "../memory/RiskNotice.svelte";
  import Triggers from "../memory/Triggers.svelte";
  import type { Verdicts } from "../memory/verdicts.svelte.ts";
  import { t } from "./messages.ts";
  import NewTextDialog from "./NewTextDialog.svelte";

  const DIGITS = 9;

  let { item, verdicts }: { item: Waiting; verdicts: Verdicts } = $props();
  const conflict = $derived({ memory_id: item.memory_id, shown: item.heads.map((head) => head.record_id) });

  const versions = $derived(
    item.heads.map((head, index) => ({
      head,
      pieces: wordDiff(item.heads[index === 0 ? 1 : 0]?.fact ?? head.fact, head.fact).after,
      keep: {
        label: t("keepThis"),
        keys: index < DIGITS ? String(index + 1) : undefined,
        run: () => settle(item, t("resolved"), call("resolve", { conflict, keep: head.record_id })),
      },
    })),
  );

  const actions: Action[] = $derived([
    {
      label: t("newText"),
      keys: "e",
      place: "main",
      run: () => openDialog(NewTextDialog, { item, conflict }),
    },
    ...versions.map(({ head, keep }) => ({ ...keep, label: t("keepVersion", { device: head.changed_on }) })),
  ]);

  function particularsOf(head: MemoryRecord) {
    const particulars = {
      [shared("subject")]: head.subject,
      [shared("author")]: head.author !== head.changed_by && actorName(head.author),
      [shared("source")]: head.source_provenance.source_ref,
      [shared("shelfLife")]: head.freshness_policy.kind !== "manual" && shelfLife(head.freshness_policy),
      [t("state")]: head.lifecycle_state !== "VALIDATED_CURRENT" && LIFECYCLES[head.lifecycle_state],
    };
    return Object.entries(particulars).filter(([, text]) => text);
  }
</script>

<ActionPane item={item.memory_id} {actions} {verdicts}>
  <div>
    <h2>{t("whichIsRight")}</h2>
    <p class="muted">{t("conflictHelp")}</p>
  </div>
  <div class="versions">
    {#each versions as { head, pieces, keep } (head.record_id)}
      <div class="card stack" role="group" aria-label={t("versionFrom", { device: head.changed_on })}>
        <!-- prettier-ignore -->
        <p class="fact written" dir="auto">{#each pieces as { text, isChanged }, index (index)}{#if isChanged}<mark>{text}</mark>{:else}{text}{/if}{/each}</p>
        <ul class="muted small">
          <li>{ACTIONS[head.action]} {whoChanged(head)} · <Time at={head.changed_at} /></li>
          <li><bdi>{scopeName(head.scope)}</bdi> · {TYPES[head.memory_type]}</li>
          {#each particularsOf(head) as [term, text] (term)}<li>{term}: <bdi>{text}</bdi></li>{/each}
        </ul>
        <RiskNotice record={head} />
        <Triggers record={head} />
        <ActionButton action={keep} {verdicts} />
      </div>
    {/each}
  </div>
</ActionPane>

<style>
  h2 {
    margin-block-end: 4px;
    font-size: 15px;
  }
  .versions {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 12px;
  }
  .card {
    --gap: 12px;
    padding: 14px;
    overflow-wrap: anywhere;
  }
  .fact {
    flex: 1;
    font-size: 14px;
  }
  mark {
    border-radius: 3px;
    background: var(--warning-wash);
    color: var(--warning);
    font-weight: 550;
  }
</style>
