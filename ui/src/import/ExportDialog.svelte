<script lang="ts">
  import { untrack } from "svelte";
  import { call, chooseSavePath } from "../lib/api.ts";
  import type { ExportFormat, ProjectRow, State } from "../lib/bindings.ts";
  import Choices from "../lib/components/Choices.svelte";
  import Dialog from "../lib/components/Dialog.svelte";
  import Field from "../lib/components/Field.svelte";
  import Notice from "../lib/components/Notice.svelte";
  import Select from "../lib/components/Select.svelte";
  import TextField from "../lib/components/TextField.svelte";
  import type { Closable } from "../lib/dialogs.ts";
  import { optionsOf, STATES } from "../lib/labels.ts";
  import { common } from "../lib/messages.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { announce } from "../lib/toast.svelte.ts";
  import { EXPORT_FORMATS, EXPORT_MEANINGS, t } from "./messages.ts";

  /** With `project`, it starts at all that is known of that one. */
  let { project, onclose }: Closable & { project?: ProjectRow } = $props();
  const isWhole = untrack(() => project !== undefined);
  let format = $state<ExportFormat>(isWhole ? "jsonl" : "md");
  let which = $state<State | "all">(isWhole ? "all" : "current");
  let withJournal = $state(isWhole);
  let typed = $state("");
  /** The typed path of a file that the owner has been warned of. The system's picker warns itself. */
  let doomed = $state<string>();
  const isWarned = $derived(doomed === typed.trim());
  const task = new Task();

  const states = $derived([...optionsOf(STATES), { value: "all" as const, label: t("everyState") }]);

  /** A name such as `mem.csv` chooses its format. */
  function formatOf(path: string) {
    const formats = Object.keys(EXPORT_FORMATS) as ExportFormat[];
    return formats.find((one) => path.toLowerCase().endsWith(`.${one}`));
  }

  $effect(() => {
    const named = formatOf(typed.trim());
    if (named) format = named;
  });

  /** Choosing a format renames a file that named another. */
  function choose(chosen: ExportFormat) {
    if (formatOf(typed.trim())) typed = typed.trim().replace(/[^.]+$/, chosen);
    format = chosen;
  }

  async function save() {
    const path =
      typed.trim() ||
      (await chooseSavePath(`${project?.name.replace(/[^\p{L}\p{N}]+/gu, "-") ?? "memories"}.${format}`));
    if (!path) return;
    if (typed.trim() && !isWarned && (await call("is_file", { path }))) return void (doomed = path);
    format = formatOf(path) ?? format;
    const selection = {
      state: which === "all" ? null : which,
      with_journal: withJournal,
      project_id: project?.project_id,
    };
    announce(t("exported", { count: await call("export", { path, format, selection }), path }));
    onclose();
  }

  const label = $derived(
    task.busy ? common("working") : t(isWarned ? "replaceFile" : typed.trim() ? "export" : "exportTo"),
  );
</script>

<Dialog
  title={project ? t("exportProject", { name: project.name }) : t("export")}
  {task}
  action={{ label, run: save, danger: isWarned }}
  {onclose}
>
  <Choices
    label={t("format")}
    labels={EXPORT_FORMATS}
    meanings={EXPORT_MEANINGS}
    bind:value={() => format, choose}
  />
  <div class="which">
    <Field label={t("which")}>
      {#snippet children(control)}<Select {...control} options={states} bind:value={which} />{/snippet}
    </Field>
    <label class="choice"><input type="checkbox" bind:checked={withJournal} />{t("withJournal")}</label>
  </div>
  <TextField label={t("saveAs")} placeholder={t("saveAsHint")} hint={t("notEncrypted")} bind:value={typed} />
  {#if isWarned}<Notice tone="warning">{t("fileExists")}</Notice>{/if}
</Dialog>

<style>
  .which {
    display: grid;
    grid-template-columns: 1fr 1fr;
    align-items: end;
    gap: 14px;
  }
  .choice {
    padding-block-end: 5px;
  }
</style>
