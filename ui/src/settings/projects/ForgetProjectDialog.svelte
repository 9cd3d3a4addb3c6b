<script lang="ts">
  import { untrack } from "svelte";
  import { call, refusalOf } from "../../lib/api.ts";
  import type { Doomed, ProjectForgetPreview, ProjectRow } from "../../lib/bindings.ts";
  import AffectedList from "../../lib/components/AffectedList.svelte";
  import Dialog from "../../lib/components/Dialog.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { listOf } from "../../lib/format.ts";
  import { common } from "../../lib/messages.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { announce } from "../../lib/toast.svelte.ts";
  import { asAffected } from "../../memory/affected.ts";
  import { dropUndos } from "../../memory/decide.svelte.ts";
  import { forgetting } from "../../memory/messages.ts";
  import { t } from "./messages.ts";

  let { project, onclose }: Closable & { project: ProjectRow } = $props();
  const { project_id, name } = untrack(() => project);
  let preview = $state.raw<ProjectForgetPreview>();
  const task = new Task();

  // Not live: the list must not grow between the owner's reading it and their click.
  async function look() {
    preview = await call("forget_project_preview", { project_id });
  }
  void task.run(look);

  async function run() {
    try {
      await call("forget_project", { project_id, shown: preview?.shown ?? [] });
    } catch (thrown) {
      if (refusalOf(thrown).error_code === "VERSION_CONFLICT") await look();
      throw thrown;
    } finally {
      dropUndos();
    }
    announce(t("wasForgotten", { name }));
    onclose();
  }
</script>

{#snippet list(label: "factsGo" | "journalGoes" | "elsewhereGo", { total, items }: Doomed)}
  <AffectedList label={t(label, { count: total })} items={items.map(asAffected)} {total} />
{/snippet}

<Dialog
  title={t("forgetTitle", { name })}
  {task}
  action={{
    label: task.busy ? common("working") : forgetting("forgetForGood"),
    run,
    danger: true,
    disabled: !preview,
  }}
  {onclose}
>
  <p>{t("forgetMeans")} <strong>{forgetting("cannotBeUndone")}</strong></p>
  {#if preview}
    {#if preview.merged.length > 0}<p>{t("mergedGo", { projects: listOf(preview.merged) })}</p>{/if}
    {@render list("factsGo", preview.facts)}
    {@render list("journalGoes", preview.journal)}
    {@render list("elsewhereGo", preview.elsewhere)}
    <AffectedList label={t("blocksGo")} items={preview.rule_files.map((text) => ({ text }))} />
    {#if preview.corrupt_copies}<p>{forgetting("corruptCopies")}</p>{/if}
  {/if}
</Dialog>
