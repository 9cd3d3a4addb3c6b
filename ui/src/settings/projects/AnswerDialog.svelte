<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { Kinship, ProjectQuestion } from "../../lib/bindings.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import Refused from "../../lib/components/Refused.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { live } from "../../lib/live.svelte.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import MergeEffects from "./MergeEffects.svelte";
  import { t } from "./messages.ts";
  import Remotes from "./Remotes.svelte";

  const ANSWERS = ["moved", "forked"] as const;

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
  {#each ANSWERS as answer (answer)}
    <label class="choice">
      <input type="radio" name="kinship" value={answer} bind:group={kinship} />
      <span>
        <strong>{t(answer)}</strong>
        <span class="muted small">{t(`${answer}Means`, { merged: String(is_merged) })}</span>
      </span>
    </label>
  {/each}
  {#if kinship === "moved" && preview.value}<MergeEffects preview={preview.value} />{/if}
  <Refused refusal={preview.refusal} />
</Dialog>

<style>
  label {
    align-items: baseline;
  }
  strong {
    display: block;
    font-weight: 600;
  }
</style>
