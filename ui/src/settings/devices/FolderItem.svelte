<script lang="ts">
  import Folder from "@lucide/svelte/icons/folder";
  import type { FolderState } from "../../lib/bindings.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import Refused from "../../lib/components/Refused.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { explain } from "../../lib/refusals/explain.ts";
  import IconRow from "../IconRow.svelte";
  import { askForNewPhrase, askToLeaveFolder } from "./confirmations.ts";
  import FolderDialog from "./FolderDialog.svelte";
  import { t } from "./messages.ts";
  import Progress from "./Progress.svelte";
  import { useFolder } from "./use-folder.ts";

  let { folder }: { folder: FolderState } = $props();
  const task = new Task();
  const hasProblems = $derived(folder.problems.length > 0);
  const makePhrase = () => task.busy || task.run(() => useFolder({ path: folder.path }));
</script>

{#snippet warnings()}
  {#if hasProblems}
    <Notice tone="warning">
      <div class="problems stack">
        {#each new Set(folder.problems.map(explain)) as problem (problem)}<p class="written">
            {problem}
          </p>{/each}
      </div>
      <button class="another button" onclick={() => openDialog(FolderDialog, {})}>
        {t("anotherFolder")}
      </button>
    </Notice>
  {/if}
  {#if !folder.has_recovery_phrase}
    <Notice tone="warning" title={t("noPhrase")}>
      <div class="row">
        <p class="grow">{t("noPhraseMeaning")}</p>
        <button class="button" aria-disabled={task.busy} onclick={makePhrase}>{t("makePhrase")}</button>
      </div>
    </Notice>
    <Refused refusal={task.refusal} />
  {/if}
{/snippet}

<IconRow
  icon={Folder}
  name={t("syncFolder")}
  state={hasProblems ? t("needsAttention") : t("inUse")}
  tone={hasProblems ? "warning" : "good"}
  below={hasProblems || !folder.has_recovery_phrase ? warnings : undefined}
>
  <p class="written"><bdi>{folder.path}</bdi></p>
  <Progress of={folder} />
  {#snippet actions()}
    {#if folder.has_recovery_phrase}
      <button class="button" onclick={() => askForNewPhrase(folder)}>{t("newPhrase")}</button>
    {/if}
    <button class="button" onclick={askToLeaveFolder}>{t("stopUsing")}</button>
  {/snippet}
</IconRow>

<style>
  .another {
    margin-block: 10px 3px;
  }
  .problems {
    --gap: 4px;
    max-block-size: 160px;
    overflow-y: auto;
  }
</style>
