<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { Kinship, ProjectQuestion } from "../../lib/bindings.ts";
  import Choices from "../../lib/components/Choices.svelte";
  import Dialog from "../../lib/components/Dialog.svelte";
  import Refused from "../../lib/components/Refused.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { live } from "../../lib/live.svelte.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import MergeEffects from "./MergeEffects.svelte";
  import { t } from "./messages.ts";
  import Remotes from "./Remotes.svelte";

  let { question, onclose }: Closable & { question: ProjectQuestion } = $props();
  const { from, to, name, is_merged } = $derived(question);
  let kinship = $state<Kinship>();
  const task = new Task();
  const preview = live(() => call("preview_merge", { from: to, into: from }));
  const isReady = $derived(kinship === "forked" || (kinship === "moved" && preview.value !== undefined));

  async function run() {
    if (!kinship) return;
    await call("answer_project_question", { from, to, kinship });
    onclose();
  }
</script>

<Dialog
  title={t("movedOrForked", { name })}
  {task}
  action={{ label: t("answer"), run, disabled: !isReady }}
  {onclose}
>
  <Remotes {question} />
  <Choices
    label={t("answer")}
    labels={{ moved: t("moved"), forked: t("forked") }}
    meanings={{ moved: t("movedMeans"), forked: t("forkedMeans", { merged: String(is_merged) }) }}
    bind:value={kinship}
  />
  {#if kinship === "moved" && preview.value}<MergeEffects preview={preview.value} />{/if}
  <Refused refusal={preview.refusal} />
</Dialog>
