<script lang="ts">
  import Eye from "@lucide/svelte/icons/eye";
  import SlidersHorizontal from "@lucide/svelte/icons/sliders-horizontal";
  import Trash from "@lucide/svelte/icons/trash-2";
  import { call } from "../../lib/api.ts";
  import type { AgentRow, GrantChange, Level } from "../../lib/bindings.ts";
  import Refused from "../../lib/components/Refused.svelte";
  import Segmented from "../../lib/components/Segmented.svelte";
  import Switch from "../../lib/components/Switch.svelte";
  import Time from "../../lib/components/Time.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { listOf } from "../../lib/format.ts";
  import { LEVELS, optionsOf } from "../../lib/labels.ts";
  import { projectName } from "../../lib/overview.svelte.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import AgentMark from "./AgentMark.svelte";
  import LimitsDialog from "./LimitsDialog.svelte";
  import { t } from "./messages.ts";
  import RemoveAgentDialog from "./RemoveAgentDialog.svelte";
  import ViewDialog from "./ViewDialog.svelte";

  let { agent, title, defaultLevel }: { agent: AgentRow; title: string; defaultLevel: Level } = $props();
  const task = new Task();

  const levelHere = $derived(agent.this_laptop?.level ?? agent.write_profile);
  const rank = (level: Level) => Object.keys(LEVELS).indexOf(level);
  const isLowerHere = $derived(rank(levelHere) < rank(agent.write_profile));
  const limits = $derived.by(() => {
    const names = agent.projects?.map(projectName);
    return [
      names && (names.length > 0 ? t("only", { projects: listOf(names) }) : t("noProjects")),
      agent.hide_personal && t("personalHidden"),
      isLowerHere && t("levelHere", { level: LEVELS[levelHere] }),
      agent.this_laptop?.hide_personal && !agent.hide_personal && t("personalHiddenHere"),
    ].filter(Boolean);
  });

  function grant(change: Omit<GrantChange, "agent_id">) {
    return task.run(() => call("grant", { change: { agent_id: agent.agent_id, ...change } }));
  }
</script>

<li aria-label={title}>
  <AgentMark agent={agent.agent_id} />
  <div>
    <h3 class="written" title={agent.agent_id}><bdi>{title}</bdi></h3>
    <p class="muted small">
      {#if agent.last_seen}{t("seen")} <Time at={agent.last_seen} />{:else}{t("notSeen")}{/if}
    </p>
  </div>
  <Segmented
    label={t("accessFor", { agent: title })}
    options={optionsOf(LEVELS)}
    value={agent.write_profile}
    onchange={(level: Level) => grant({ level })}
  />
  {#if agent.record.proposed > 0 || limits.length > 0}
    <div class="notes row small">
      {#if agent.record.proposed > 0}<p class="muted">{t("record", agent.record)}</p>{/if}
      <p class="limits written">{limits.join(" · ")}</p>
    </div>
  {/if}
  <div class="more row">
    <button class="button quiet compact" onclick={() => openDialog(ViewDialog, { agent, title })}>
      <Eye size={13} />
      {t("see")}
    </button>
    <button
      class="button quiet compact"
      aria-label={t("limitsFor", { agent: title })}
      onclick={() => openDialog(LimitsDialog, { agent, title })}
    >
      <SlidersHorizontal size={13} />
      {t("limits")}
    </button>
    <button
      class="button quiet compact"
      aria-label={t("removeNamed", { agent: title })}
      onclick={() => openDialog(RemoveAgentDialog, { agent: agent.agent_id, title, defaultLevel })}
    >
      <Trash size={13} />
      {t("remove")}
    </button>
    <div class="journal small">
      <Switch
        label={t("journal")}
        checked={agent.journal}
        onchange={(journal: boolean) => grant({ journal })}
      />
    </div>
  </div>
  {#if task.refusal}<div class="refusal"><Refused refusal={task.refusal} /></div>{/if}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
    gap: 4px 12px;
  }
  .notes,
  .more,
  .refusal {
    grid-column: 2 / -1;
  }
  .more {
    flex-wrap: wrap;
    gap: 2px;
    margin-block-end: -4px;
    margin-inline-start: -9px;
  }
  .more button {
    color: var(--accent);
  }
  .limits {
    color: var(--warning);
  }
  .notes {
    flex-wrap: wrap;
    gap: 0 16px;
  }
  .journal {
    margin-inline-start: auto;
  }
  .journal :global(.row) {
    gap: 8px;
  }
</style>
