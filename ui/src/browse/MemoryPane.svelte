<script lang="ts">
  import { untrack } from "svelte";
  import { agentName } from "../lib/agents.ts";
  import { call } from "../lib/api.ts";
  import type { MemoryId, MemoryRecord } from "../lib/bindings.ts";
  import Notice from "../lib/components/Notice.svelte";
  import Refused from "../lib/components/Refused.svelte";
  import Time from "../lib/components/Time.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import { live } from "../lib/live.svelte.ts";
  import { go } from "../lib/navigation.svelte.ts";
  import ActionPane from "../memory/ActionPane.svelte";
  import { type Action, actionsOn } from "../memory/actions.ts";
  import type { Cursor } from "../memory/cursor.svelte.ts";
  import { latest, type Offered } from "../memory/decide.svelte.ts";
  import { isInConflict } from "../memory/describe.ts";
  import Episodes from "../memory/Episodes.svelte";
  import Fact from "../memory/Fact.svelte";
  import { find } from "../memory/find.ts";
  import ForgetDialog from "../memory/ForgetDialog.svelte";
  import { t as shared } from "../memory/messages.ts";
  import Properties from "../memory/Properties.svelte";
  import Related from "../memory/Related.svelte";
  import Selection from "../memory/Selection.svelte";
  import StaleNotice from "../memory/StaleNotice.svelte";
  import NewName from "../memory/ties/NewName.svelte";
  import Triggers from "../memory/Triggers.svelte";
  import { Verdicts } from "../memory/verdicts.svelte.ts";
  import Dismissals from "./Dismissals.svelte";
  import History from "./History.svelte";
  import { t } from "./messages.ts";

  let { id, cursor }: { id: MemoryId; cursor: Cursor<Offered> } = $props();
  const open = (record: MemoryRecord) => (cursor.id = record.memory_id);

  const loaded = live(
    async (id) => {
      const [detail, use] = await Promise.all([find(id), call("last_use", { memory_id: id })]);
      return { id, detail, use, successor: detail?.replaced_by ? await find(detail.replaced_by) : null };
    },
    () => id,
  );
  const full = $derived(loaded.value?.id === id ? loaded.value : undefined);
  /** The row's record shows at once, and the rest follows. */
  const known = $derived(full?.detail ?? cursor.item);
  const record = $derived(known && latest(known));
  const verdicts = new Verdicts(
    () => full,
    () => (record ? [record] : []),
  );

  $effect(() => {
    if (full && !full.detail) untrack(() => cursor.leave());
    if (full?.detail?.tier === "JOURNAL") go("journal", id);
  });

  const isBulk = $derived(cursor.ticked.length > 0);
  const actions = $derived.by((): Action[] => {
    const records = isBulk ? cursor.ticked : record ? [record] : [];
    const waits = !isBulk && record && (isInConflict(record) || record.lifecycle_state === "CANDIDATE");
    const review: Action = {
      label: t("openInReview"),
      keys: "o",
      place: "main",
      run: () => go("review", id),
    };
    const others = [...actionsOn(records, { isBulk, onsaved: open }), ...(waits ? [review] : [])];
    const run = () => openDialog(ForgetDialog, { records });
    return [
      ...others,
      { label: t("forget"), keys: "Delete", place: others.length > 1 ? "footer" : "main", run },
    ];
  });
</script>

{#snippet opener(other: MemoryRecord)}
  <button class="button compact" onclick={() => open(other)}>{t("open")}</button>
{/snippet}

{#if record}
  <ActionPane item={id} {actions} {verdicts}>
    <Refused refusal={loaded.refusal} />
    {#if isBulk}<Selection {cursor} />{/if}
    <Fact {record} />
    {#if isInConflict(record)}
      <Notice tone="warning" title={t("versionsDisagree")}>{t("versionsDisagreeHelp")}</Notice>
    {:else}
      <StaleNotice {record} />
      {#if !isBulk}<NewName {record} {verdicts} onsaved={open} />{/if}
    {/if}
    {#if record.rejection_reason}
      <Notice tone="info" title={t("whyRejected")}>
        <p class="written" dir="auto">{record.rejection_reason}</p>
      </Notice>
    {/if}
    {#if full?.detail}
      <Related
        title={shared("wouldReplace")}
        records={full.detail.would_replace}
        against={record.fact}
        action={opener}
      />
    {/if}
    <Triggers {record} />
    <Properties {record}>
      <dt>{t("lastUsed")}</dt>
      <dd>
        {#if full?.use}
          <bdi>{agentName(full.use.agent_id)}</bdi>
          <span class="muted">· <Time at={full.use.at} /> · {t("timesUsed", { count: full.use.times })}</span>
        {:else if full}
          <span class="muted">{t("neverUsed")}</span>
        {/if}
      </dd>
      <Dismissals {id} />
    </Properties>
    {#if full?.detail}
      {const [nearest, ...earlier] = $derived(full.detail.replaced)}
      <Related title={t("replacedBy")} records={full.successor ? [full.successor] : []} action={opener} />
      <Related
        title={t("itReplaced")}
        records={nearest ? [nearest] : []}
        against={record.fact}
        action={opener}
      />
      <Related title={t("beforeThat")} records={earlier} action={opener} />
      <Episodes ids={record.episodes} />
      <History revisions={full.detail.revisions} />
    {/if}
  </ActionPane>
{:else}
  <Refused refusal={loaded.refusal} />
{/if}
