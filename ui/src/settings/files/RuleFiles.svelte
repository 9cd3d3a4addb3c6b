<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { ProjectId, RuleFile } from "../../lib/bindings.ts";
  import Loaded from "../../lib/components/Loaded.svelte";
  import Notice from "../../lib/components/Notice.svelte";
  import Refused from "../../lib/components/Refused.svelte";
  import Switch from "../../lib/components/Switch.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { live } from "../../lib/live.svelte.ts";
  import { common } from "../../lib/messages.ts";
  import { knownProjects } from "../../lib/overview.svelte.ts";
  import { explain } from "../../lib/refusals/explain.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { announce } from "../../lib/toast.svelte.ts";
  import Section from "../Section.svelte";
  import { t } from "./messages.ts";
  import RuleFileDialog from "./RuleFileDialog.svelte";

  const kept = live(() => call("rule_files", {}));
  const task = new Task();

  /** The owner's own facts, each project, and any project that has a file but no facts yet. */
  function rowsOf(files: RuleFile[]) {
    const names: Record<ProjectId, string> = Object.fromEntries(
      knownProjects().map((one) => [one.project_id, one.name]),
    );
    const ids = new Set([...Object.keys(names), ...files.flatMap((file) => file.project_id ?? [])]);
    return [null, ...ids].map((project) => ({
      project,
      name: project === null ? t("personal") : (names[project] ?? project),
      files: files.filter((file) => file.project_id === project),
    }));
  }

  async function add(project: ProjectId | null, name: string, isFirst: boolean) {
    const usual = project !== null && isFirst ? await call("usual_rule_file", { project_id: project }) : null;
    openDialog(RuleFileDialog, { project, name, usual: usual ?? "" });
  }

  const write = (files: RuleFile[]) =>
    Promise.all(files.map(({ path, project_id }) => call("write_rules", { path, project_id })));

  async function stop(files: RuleFile[]) {
    await Promise.all(files.map(({ path }) => call("stop_rules", { path })));
    announce(t("blockRemoved"), () => write(files));
  }
</script>

<Section title={t("ruleFiles")} description={t("ruleFilesMeaning")}>
  <Refused refusal={task.refusal} />
  <Loaded from={kept}>
    {#snippet children(all: RuleFile[])}
      <ul class="card divided">
        {#each rowsOf(all) as { project, name, files } (project)}
          <li class="stack">
            <Switch
              label={name}
              description={t(project === null ? "personalRules" : "projectRules")}
              checked={files.length > 0}
              onchange={(isOn: boolean) => task.run(() => (isOn ? add(project, name, true) : stop(files)))}
            />
            {#each files as file, index (file.path)}
              <div class="file row">
                <p class="written grow small"><bdi dir="ltr">{file.path}</bdi></p>
                {#if files.length > 1}
                  <button class="button compact quiet" onclick={() => task.run(() => stop([file]))}>
                    {common("remove")}
                  </button>
                {/if}
                {#if index === files.length - 1}
                  <button
                    class="button compact quiet"
                    onclick={() => task.run(() => add(project, name, false))}
                  >
                    {t("addFile")}
                  </button>
                {/if}
              </div>
              {#if file.problem}
                <Notice tone="warning" title={t("notUpToDate")}>
                  <p class="written">{explain(file.problem)}</p>
                  {#snippet actions()}
                    <button class="button" onclick={() => task.run(() => write([file]))}>
                      {t("writeAgain")}
                    </button>
                  {/snippet}
                </Notice>
              {/if}
            {/each}
          </li>
        {/each}
      </ul>
    {/snippet}
  </Loaded>
</Section>

<style>
  li {
    --gap: 8px;
  }
  .file {
    padding-block: 4px;
    padding-inline: 10px 4px;
    border-radius: var(--radius);
    background: var(--hover);
  }
</style>
