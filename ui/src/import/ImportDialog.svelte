<!-- @component Choose, look at what was found, then import. Closing it cancels what is under way. -->
<script lang="ts">
  import { onMount, untrack } from "svelte";
  import { call } from "../lib/api.ts";
  import type { DateOrder, ImportOutcome, UndoPreview } from "../lib/bindings.ts";
  import Dialog from "../lib/components/Dialog.svelte";
  import Notice from "../lib/components/Notice.svelte";
  import type { Closable, DialogAction } from "../lib/dialogs.ts";
  import { common } from "../lib/messages.ts";
  import { moveTo } from "../lib/navigation.svelte.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { ImportJob } from "./job.svelte.ts";
  import JobProgress from "./JobProgress.svelte";
  import { t } from "./messages.ts";
  import Outcome from "./Outcome.svelte";
  import PastImports from "./PastImports.svelte";
  import ReadingOptions from "./ReadingOptions.svelte";
  import SourcePicker from "./SourcePicker.svelte";
  import { inputOf, type Sources } from "./sources.ts";
  import UndoDialog from "./UndoDialog.svelte";

  interface Props extends Closable {
    /** Paths to preview at once. */
    dropped?: string[];
    /** With it, the dialog ends where it was opened, and not in Review. */
    onimported?: (count: number) => void;
  }

  let { dropped = [], onimported, onclose }: Props = $props();
  let sources = $state<Sources>({
    kind: "files",
    chosen: untrack(() => dropped),
    typed: "",
    pasted: "",
    project: "",
  });
  let dateOrder = $state<DateOrder | "">("");
  let codePage = $state("");
  let preview = $state.raw<ImportOutcome>();
  let outcome = $state.raw<ImportOutcome>();
  let undoing = $state.raw<{ id: number; preview: UndoPreview }>();
  let notice = $state("");
  const task = new Task();
  const job = new ImportJob();

  const input = $derived({
    ...inputOf(sources),
    date_order: dateOrder || undefined,
    code_page: codePage || undefined,
  });

  async function read(dry_run: boolean) {
    notice = "";
    const result = await job.run(input, {
      approve: false,
      dry_run,
      project_id: sources.project.trim() || undefined,
    });
    if (!result) notice = t("cancelled");
    return result;
  }

  async function check() {
    preview = await read(true);
  }

  async function bringIn() {
    outcome = await read(false);
    if (outcome) onimported?.(outcome.imported);
  }

  async function undo(id: number) {
    undoing = { id, preview: await call("preview_undo_import", { import_id: id }) };
  }

  function onundone(words: string) {
    [notice, outcome, preview] = [words, undefined, undefined];
  }

  function review() {
    moveTo({ screen: "review", atImport: true });
    onclose();
  }

  const action = $derived.by((): DialogAction | undefined => {
    if (outcome) {
      const hasCandidates = outcome.imported > outcome.journal;
      return hasCandidates && !onimported ? { label: t("goToReview"), run: review } : undefined;
    }
    if (preview) {
      if (preview.imported === 0) return undefined;
      const label = t(preview.journal > 0 ? "importItems" : "importFacts", { count: preview.imported });
      return { label, run: bringIn };
    }
    const label = t(sources.kind === "files" ? "checkFiles" : "checkText");
    return { label, run: check, disabled: input.paths.length === 0 && !input.text };
  });

  onMount(() => {
    if (dropped.length > 0) void task.run(check);
    return () => void job.cancel();
  });
</script>

{#if undoing}
  <UndoDialog {...undoing} {onundone} onclose={() => (undoing = undefined)} />
{:else}
  <Dialog title={t("title")} {task} {action} dismiss={common(outcome ? "close" : "cancel")} wide {onclose}>
    {#if notice}<Notice tone="info">{notice}</Notice>{/if}
    {#if job.share !== undefined}
      <JobProgress {job} label={t(preview ? "importing" : "reading")} />
    {:else if outcome}
      {const id = $derived(outcome.import_id)}
      <Outcome {outcome} isDone>
        {#snippet actions()}
          {#if id !== null}
            <button
              type="button"
              class="button compact"
              disabled={task.busy}
              onclick={() => task.run(() => undo(id))}
            >
              {common(task.busy ? "working" : "undo")}
            </button>
          {/if}
        {/snippet}
      </Outcome>
    {:else if preview}
      <Outcome outcome={preview}>
        {#snippet actions()}
          <button
            type="button"
            class="button compact"
            disabled={task.busy}
            onclick={() => (preview = undefined)}
          >
            {t("change")}
          </button>
        {/snippet}
        <ReadingOptions {preview} bind:dateOrder bind:codePage onchange={() => task.run(check)} />
      </Outcome>
    {:else}
      <SourcePicker bind:sources {task} />
      <PastImports isBusy={task.busy} onundo={(id) => task.run(() => undo(id))} />
    {/if}
  </Dialog>
{/if}
