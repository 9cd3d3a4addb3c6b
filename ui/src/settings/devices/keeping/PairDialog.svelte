<!-- @component The question that both laptops ask before any memory is sent. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import { agentName } from "../../../lib/agents.ts";
  import { call } from "../../../lib/api.ts";
  import type { GrantShift, Meeting, Sharing } from "../../../lib/bindings.ts";
  import Choices from "../../../lib/components/Choices.svelte";
  import Dialog from "../../../lib/components/Dialog.svelte";
  import Notice from "../../../lib/components/Notice.svelte";
  import Refused from "../../../lib/components/Refused.svelte";
  import type { Closable } from "../../../lib/dialogs.ts";
  import { listOf } from "../../../lib/format.ts";
  import { LEVELS } from "../../../lib/labels.ts";
  import { live } from "../../../lib/live.svelte.ts";
  import { Task } from "../../../lib/task.svelte.ts";
  import { keyOf, namesOf, t, titleOf } from "./messages.ts";

  interface Props extends Closable {
    meeting: Meeting;
    onpaired: () => Promise<void> | void;
  }

  let { meeting, onpaired, onclose }: Props = $props();
  let kind = $state<Sharing["kind"]>();
  let ticked = $state<string[]>([]);
  let newProjects = $state(false);
  const task = new Task();

  const grid = live(() => call("keeping_grid", {}));
  /** It is refused once the other laptop has given up. */
  const other = live(() => call("meeting", {}));
  const rows = $derived(grid.value?.areas.filter((row) => row.can_change) ?? []);
  const restricted = $derived(rows.filter((row) => row.is_restricted).map(titleOf));
  const { name, grants } = $derived(meeting);

  async function run() {
    const areas = rows.filter((row) => ticked.includes(keyOf(row))).map((row) => row.area);
    const sharing: Sharing =
      kind === "everything" ? { kind } : { kind: "only", areas, new_projects: newProjects };
    await call("answer_pairing", { sharing });
    await onpaired();
  }

  function changes({ before, after, is_limited_there }: GrantShift) {
    const levels = { before: LEVELS[before.level], after: LEVELS[after.level] };
    const all = [
      before.level !== after.level && t("levelBecomes", levels),
      is_limited_there && t(before.is_limited ? "limitedByBoth" : "getsLimited"),
      after.hide_personal && !before.hide_personal && t("losesPersonal"),
      before.journal !== after.journal && t(after.journal ? "getsJournal" : "losesJournal"),
    ];
    return listOf(all.filter((change) => change !== false));
  }

  // Once the two are paired there is nothing left to decline.
  onDestroy(() => void call("decline_pairing", {}).catch(() => undefined));
</script>

<Dialog
  title={t("pairWith", { name })}
  {task}
  action={other.refusal || task.refusal ? undefined : { label: t("pair"), run, disabled: !kind }}
  {onclose}
>
  {#if task.busy}
    <p class="muted" role="status">{t("waitingFor", { name })}</p>
  {:else if !other.refusal && !task.refusal}
    {#if grants.length > 0}
      <Notice tone="warning" title={t("grantsChange")}>
        <ul>
          {#each grants as shift (shift.agent_id)}
            <li>
              <bdi>{shift.agent_id === null ? t("withoutGrant") : agentName(shift.agent_id)}</bdi>: {changes(
                shift,
              )}
            </li>
          {/each}
        </ul>
      </Notice>
    {/if}
    <p>{t("pairIntro", { name })}</p>
    <Choices
      label={t("sharing")}
      labels={{ everything: t("everything"), only: t("only") }}
      meanings={{
        everything:
          restricted.length > 0 ? t("everythingBut", { names: namesOf(restricted) }) : t("everythingMeaning"),
        only: t("onlyMeaning"),
      }}
      bind:value={kind}
    />
    {#if kind === "only"}
      <fieldset
        class="card stack"
        aria-label={t("only")}
        {@attach (list) => list.scrollIntoView({ block: "nearest" })}
      >
        {#each rows as row (keyOf(row))}
          <label class="choice" title={row.area.kind === "project" ? row.area.project_id : undefined}>
            <input type="checkbox" value={keyOf(row)} aria-label={titleOf(row)} bind:group={ticked} />
            <span class="grow"><bdi>{titleOf(row)}</bdi></span>
            <span class="muted small">{t("memories", { count: row.memories })}</span>
          </label>
        {/each}
        <label class="choice">
          <input type="checkbox" bind:checked={newProjects} />
          {t("laterProjects")}
        </label>
      </fieldset>
      {#if grid.value?.can_recover}<p class="muted small">{t("untickedLeavesRecovery")}</p>{/if}
    {/if}
  {/if}
  <Refused refusal={task.refusal ? undefined : other.refusal} />
</Dialog>

<style>
  fieldset {
    --gap: 8px;
    flex: none;
    padding: 12px 14px;
  }
</style>
