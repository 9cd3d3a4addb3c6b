<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../../lib/api.ts";
  import type { AgentRow, Level } from "../../lib/bindings.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import Field from "../../lib/components/Field.svelte";
  import ProjectAddress from "../../lib/components/ProjectAddress.svelte";
  import Select from "../../lib/components/Select.svelte";
  import Switch from "../../lib/components/Switch.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { LEVELS, optionsOf } from "../../lib/labels.ts";
  import { common } from "../../lib/messages.ts";
  import { knownProjects } from "../../lib/overview.svelte.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { t } from "./messages.ts";

  let { agent, title, onclose }: Closable & { agent: AgentRow; title: string } = $props();
  const before = untrack(() => agent);
  let hidePersonal = $state(before.hide_personal);
  let isLimited = $state(before.projects !== null);
  let ticked = $state(before.projects ?? []);
  let levelHere = $state<Level | "">(before.this_laptop?.level ?? "");
  let hidePersonalHere = $state(before.this_laptop?.hide_personal ?? false);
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

  const levelsHere = $derived.by(() => {
    const all = optionsOf(LEVELS);
    const granted = all.findIndex(({ value }) => value === before.write_profile);
    const lower = all.filter(({ value }, at) => at <= granted || value === before.this_laptop?.level);
    return [{ value: "" as const, label: t("asEverywhere") }, ...lower];
  });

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
    // A limit for this laptop must not hand the others a grant.
    const isSame = hidePersonal === before.hide_personal && !isLimited && before.projects === null;
    if (!isSame)
      await call("grant", { change: { agent_id: agent.agent_id, hide_personal: hidePersonal, ...reach } });
    const limits = { level: levelHere || null, hide_personal: hidePersonalHere };
    await call("limit_on_this_laptop", { agent: agent.agent_id, limits });
    onclose();
  }
</script>

<Dialog
  title={t("limitsFor", { agent: title })}
  {task}
  action={{ label: doubted === another ? t("saveAsNew") : common("save"), run }}
  {onclose}
>
  <h3 class="small muted">{t("everyLaptop")}</h3>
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
  <h3 class="small muted here">{t("thisLaptop")}</h3>
  <Field label={t("accessHere")} hint={t("accessHereMeans")}>
    {#snippet children(control)}<Select {...control} options={levelsHere} bind:value={levelHere} />{/snippet}
  </Field>
  {#if !hidePersonal}
    <Switch
      label={t("hidePersonalHere")}
      checked={hidePersonalHere}
      onchange={(checked: boolean) => (hidePersonalHere = checked)}
    />
  {/if}
</Dialog>

<style>
  .here {
    padding-block-start: 14px;
    border-block-start: 1px solid var(--line);
  }
  fieldset {
    --gap: 8px;
    padding: 12px 14px;
  }
</style>
