<!-- @component "Moved, or forked?" for each changed remote, for the top of Review. Nothing, if none waits. -->
<script lang="ts">
  import { call } from "../../lib/api.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { live } from "../../lib/live.svelte.ts";
  import AnswerDialog from "./AnswerDialog.svelte";
  import { t } from "./messages.ts";

  const questions = live(() => call("project_questions", {}));
</script>

{#if questions.value?.length}
  <div class="stack">
    {#each questions.value as question (`${question.from} ${question.to}`)}
      <Notice tone="warning" title={t("movedOrForked", { name: question.name })}>
        {t(question.is_merged ? "mergedUnasked" : "remoteChanged")}
        {#if question.to.includes("/")}<p class="muted small written"><bdi>{question.to}</bdi></p>{/if}
        {#snippet actions()}
          <button
            class="button"
            aria-label={t("answerFor", { name: question.name })}
            onclick={() => openDialog(AnswerDialog, { question })}
          >
            {t("answer")}
          </button>
        {/snippet}
      </Notice>
    {/each}
  </div>
{/if}

<style>
  .stack {
    --gap: 8px;
    flex: none;
    max-block-size: 35vh;
    padding: 12px 16px;
    border-block-end: 1px solid var(--line);
    overflow-y: auto;
  }
</style>
