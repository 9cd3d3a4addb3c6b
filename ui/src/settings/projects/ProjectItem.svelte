<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import FolderGit from "@lucide/svelte/icons/folder-git-2";
  import Trash from "@lucide/svelte/icons/trash-2";
  import ExportDialog from "../../import/ExportDialog.svelte";
  import { call } from "../../lib/api.ts";
  import type { ProjectDetail, ProjectId } from "../../lib/bindings.ts";
  import { openDialog } from "../../lib/dialogs.ts";
  import { listOf } from "../../lib/format.ts";
  import { browse } from "../../lib/navigation.svelte.ts";
  import { projectName } from "../../lib/overview.svelte.ts";
  import { announce, attempt } from "../../lib/toast.svelte.ts";
  import IconRow from "../IconRow.svelte";
  import ForgetProjectDialog from "./ForgetProjectDialog.svelte";
  import MergeDialog from "./MergeDialog.svelte";
  import { t } from "./messages.ts";
  import NameDialog from "./NameDialog.svelte";
  import StopInheritingDialog from "./StopInheritingDialog.svelte";

  let { project, others }: { project: ProjectDetail; others: ProjectDetail[] } = $props();
  const { project_id, name } = $derived(project);

  async function split(id: ProjectId) {
    const into = project_id;
    await call("split_project", { project_id: id });
    announce(t("wasSplit", { id }), () => call("merge_projects", { from: id, into }));
  }
</script>

{#snippet below()}
  {#each project.merged as id (id)}
    <div class="row small">
      <p class="grow written muted">{t("alsoKnownAs")} <bdi>{id}</bdi></p>
      <button
        class="button compact"
        aria-label={t("splitNamed", { id })}
        onclick={() => attempt(() => split(id))}
      >
        {t("split")}
      </button>
    </div>
  {/each}
  {#if project.inherits_from.length > 0}
    <div class="row small">
      <p class="grow written muted">
        {t("inherits", { projects: listOf(project.inherits_from.map(projectName)) })}
      </p>
      <button
        class="button compact"
        aria-label={t("stopInheritingFor", { name })}
        onclick={() => openDialog(StopInheritingDialog, { project })}
      >
        {t("stopInheriting")}
      </button>
    </div>
  {/if}
  <div class="ending row">
    <button
      class="button quiet compact"
      aria-label={t("exportNamed", { name })}
      onclick={() => openDialog(ExportDialog, { project })}
    >
      <Download size={13} />
      {t("export")}
    </button>
    <button
      class="button quiet compact"
      aria-label={t("forgetNamed", { name })}
      onclick={() => openDialog(ForgetProjectDialog, { project })}
    >
      <Trash size={13} />
      {t("forget")}
    </button>
  </div>
{/snippet}

<IconRow icon={FolderGit} {name} {below}>
  {#each [project_id, ...project.folders].filter((where) => where !== name) as where, index (index)}
    <p class="written"><bdi>{where}</bdi></p>
  {/each}
  {#snippet actions()}
    <button class="button quiet muted" onclick={() => browse({ project_id })}>
      {t("memories", { count: project.memories })}
    </button>
    <button
      class="button"
      aria-label={t("renameNamed", { name })}
      onclick={() => openDialog(NameDialog, { project })}
    >
      {t("rename")}
    </button>
    {#if others.length > 0}
      <button
        class="button"
        aria-label={t("mergeNamed", { name })}
        onclick={() => openDialog(MergeDialog, { project, others })}
      >
        {t("merge")}
      </button>
    {/if}
  {/snippet}
</IconRow>

<style>
  .ending {
    gap: 2px;
    margin-block: -4px;
    margin-inline-start: -9px;
  }
  .ending button {
    color: var(--accent);
  }
</style>
