<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../../lib/api.ts";
  import type { AgentRow } from "../../lib/bindings.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import ProjectAddress from "../../lib/components/ProjectAddress.svelte";
  import Switch from "../../lib/components/Switch.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { common } from "../../lib/messages.ts";
  import { knownProjects } from "../../lib/overview.svelte.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { t } from "./messages.ts";

  let { agent, title, onclose }: Closable & { agent: AgentRow; title: string } = $props();
  const before = untrack(() => agent);
  let hidePersonal = $state(before.hide_personal);
  let isLimited = $state(before.projects !== null);
  let ticked = $state(before.projects ?? []);
  let another = $state("");
  /** A near miss of a known project, which takes a second press to save. */
  let doubted = $state<string>();
  const task = new Task();

  const projects = $derived([
    ...knownProjects(),
    // A grant may name a project by an alias, which has to be shown to be unticked.
    ...(before.projects ?? [])
      .filter((id) => !knownProjects().some((known) => known.project_id === id))
      .map((id) => ({ project_id: id, name: id })),
  ]);

  function pick(project: string) {
    ticked = [...new Set([...ticked, project])];
    another = "";
  }

  async function run() {
    if (isLimited && another.trim() && doubted !== another) {
      const match = await call("match_project", { text: another });
      if (match.kind === "new" && match.similar.length > 0) return void (doubted = another);
    }
    const reach = isLimited
      ? { projects: [...ticked, another.trim()].filter(Boolean) }
      : { all_projects: true };
    await call("grant", { change: { agent_id: agent.agent_id, hide_personal: hidePersonal, ...reach } });
    onclose();
  }
</script>

<Dialog
  title={t("limitsFor", { agent: title })}
  {task}
  action={{ label: doubted === another ? t("saveAsNew") : common("save"), run }}
  {onclose}
>
  <Switch
    label={t("hidePersonal")}
    description={t("hidePersonalMeans")}
    checked={hidePersonal}
    onchange={(checked: boolean) => (hidePersonal = checked)}
  />
  <Switch
    label={t("limitProjects")}
    description={t("limitProjectsMeans")}
    checked={isLimited}
    onchange={(checked: boolean) => (isLimited = checked)}
  />
  {#if isLimited}
    <fieldset class="card stack" aria-label={t("projects")}>
      {#each projects as { project_id, name } (project_id)}
        <label class="choice" title={project_id}>
          <input type="checkbox" value={project_id} bind:group={ticked} /> <bdi>{name}</bdi>
        </label>
      {/each}
      <ProjectAddress
        label={t("anotherProject")}
        placeholder={common("projectAddress")}
        onpick={pick}
        bind:value={another}
      />
    </fieldset>
  {/if}
</Dialog>

<style>
  fieldset {
    --gap: 8px;
    padding: 12px 14px;
  }
</style>
