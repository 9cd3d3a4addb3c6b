<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { AgentRow, Level } from "../../lib/bindings.ts";
  import Refused from "../../lib/components/Refused.svelte";
  import Segmented from "../../lib/components/Segmented.svelte";
  import Time from "../../lib/components/Time.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { LEVELS, optionsOf } from "../../lib/labels.ts";
  import { projectName } from "../../lib/overview.svelte.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import LimitsDialog from "./LimitsDialog.svelte";

  let { agent }: { agent: AgentRow } = $props();
  const task = new Task();

  const limits = $derived(
    [
      agent.projects &&
        (agent.projects.length > 0 ? `Only ${agent.projects.map(projectName).join(", ")}` : "No projects"),
      agent.hide_personal && "Personal facts hidden",
    ].filter(Boolean),
  );

  function setLevel(level: Level) {
    return task.run(() => call("grant", { change: { agent_id: agent.agent_id, level } }));
  }
</script>

<li class="stack">
  <div class="row">
    <div class="grow">
      <h3 class="written"><bdi>{agent.agent_id}</bdi></h3>
      <p class="muted small">
        {#if agent.last_seen}Connected <Time at={agent.last_seen} />{:else}Not seen on this laptop{/if}
      </p>
      {#if limits.length > 0}<p class="limits small written">{limits.join(" · ")}</p>{/if}
    </div>
    <Segmented
      label="Access for {agent.agent_id}"
      options={optionsOf(LEVELS)}
      value={agent.write_profile}
      onchange={setLevel}
    />
    <button
      class="button"
      aria-label="Limits for {agent.agent_id}"
      onclick={() => openDialog(LimitsDialog, { agent })}
    >
      Limits
    </button>
  </div>
  <Refused refusal={task.refusal} />
</li>

<style>
  .limits {
    color: var(--accent);
  }
</style>
