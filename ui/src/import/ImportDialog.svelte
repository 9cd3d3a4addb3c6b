<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../lib/api.ts";
  import type { ImportReport } from "../lib/bindings.ts";
  import Dialog from "../lib/components/Dialog.svelte";
  import ProjectField from "../lib/components/ProjectField.svelte";
  import type { Closable, DialogAction } from "../lib/dialogs.ts";
  import { count } from "../lib/format.ts";
  import { go } from "../lib/navigation.svelte.ts";
  import { Task } from "../lib/task.svelte.ts";
  import PathPicker from "./PathPicker.svelte";
  import Report from "./Report.svelte";

  let { dropped = [], onclose }: Closable & { dropped?: string[] } = $props();
  let chosen = $state(untrack(() => dropped));
  let typed = $state("");
  let project = $state("");
  const task = new Task();

  const request = $derived({
    paths: typed.trim() ? [...chosen, typed.trim()] : [...chosen],
    project_id: project.trim() || undefined,
  });
  let dryRun = $state.raw<{ of: typeof request; report: ImportReport }>();
  /** A dry run holds only for the files and project that it was made with. */
  const preview = $derived(dryRun?.of === request ? dryRun.report : undefined);
  let outcome = $state.raw<ImportReport>();

  function read({ paths, project_id }: typeof request, dry_run: boolean) {
    return call("import", { paths, options: { approve: false, dry_run, project_id } });
  }

  async function check() {
    const of = request;
    dryRun = { of, report: await read(of, true) };
  }

  async function bringIn() {
    outcome = await read(request, false);
  }

  function review() {
    go("review");
    onclose();
  }

  const action = $derived.by((): DialogAction => {
    if (outcome) return { label: "Go to Review", run: review };
    if (preview?.imported)
      return { label: task.busy ? "Working…" : `Import ${count(preview.imported, "fact")}`, run: bringIn };
    return {
      label: task.busy ? "Reading…" : "Check files",
      run: check,
      disabled: request.paths.length === 0,
    };
  });
</script>

<Dialog title="Import" {task} {action} dismiss={outcome ? "Close" : "Cancel"} wide {onclose}>
  {#if outcome}
    <Report report={outcome} isDone />
  {:else}
    <PathPicker bind:chosen bind:typed {task} />
    <div class="project">
      <ProjectField none="The file's repository, if it has one" bind:value={project} />
    </div>
    {#if preview}<Report report={preview} />{/if}
  {/if}
</Dialog>

<style>
  .project {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 14px;
  }
</style>
