<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { ProjectDetail } from "../../lib/bindings.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import Field from "../../lib/components/Field.svelte";
  import Select from "../../lib/components/Select.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { live } from "../../lib/live.svelte.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { announce } from "../../lib/toast.svelte.ts";
  import MergeEffects from "./MergeEffects.svelte";
  import { t } from "./messages.ts";

  let { project, others, onclose }: Closable & { project: ProjectDetail; others: ProjectDetail[] } = $props();
  let chosen = $state("");
  const into = $derived(others.find((other) => other.project_id === chosen));
  const task = new Task();

  // A repository that has moved usually keeps its name, so only the id tells the two apart.
  const options = $derived([
    { value: "", label: t("chooseProject") },
    ...others.map(({ project_id, name }) => ({
      value: project_id,
      label: name === project_id ? name : `${name} (${project_id})`,
    })),
  ]);

  const loaded = live(
    async (into: string) => ({ into, ...(await call("preview_merge", { from: project.project_id, into })) }),
    () => chosen || project.project_id,
  );
  const preview = $derived(loaded.value?.into === chosen ? loaded.value : undefined);

  async function run() {
    if (!into) return;
    const from = project.project_id;
    await call("merge_projects", { from, into: into.project_id });
    announce(t("merged", { from: project.name, into: into.name }), () =>
      call("split_project", { project_id: from }),
    );
    onclose();
  }
</script>

<Dialog
  title={t("mergeNamed", { name: project.name })}
  {task}
  action={{ label: t("merge"), run, disabled: !preview }}
  {onclose}
>
  <p>{t("mergeMeaning")}</p>
  <Field label={t("into")}>
    {#snippet children(control)}<Select {...control} {options} data-autofocus bind:value={chosen} />{/snippet}
  </Field>
  {#if preview}<MergeEffects {preview} />{/if}
</Dialog>
