<!-- @component Reads past conversations into the journal. Closing it stops what is under way. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { choosePaths } from "../../lib/api.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import TextField from "../../lib/components/TextField.svelte";
  import type { Closable, DialogAction } from "../../lib/dialogs.ts";
  import { common } from "../../lib/messages.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import FoundConversations from "./FoundConversations.svelte";
  import { t } from "./messages.ts";
  import { HistoryReading } from "./reading.svelte.ts";

  let { onclose }: Closable = $props();
  const [task, reading] = [new Task(), new HistoryReading()];
  let typed = $state("");

  async function lookIn(paths: string[]) {
    if (paths.length > 0) await reading.look(paths);
    typed = "";
  }

  const action = $derived.by((): DialogAction | undefined => {
    if (reading.outcome) return undefined;
    if (typed.trim()) return { label: t("lookThere"), run: () => lookIn([typed.trim()]) };
    const { count, isChanged } = reading;
    const label = count === 0 && isChanged ? t("save") : t("readCount", { count });
    return { label, run: () => reading.read(), disabled: count === 0 && !isChanged };
  });

  onMount(() => {
    void task.run(() => reading.look());
    return () => void reading.job.cancel();
  });
</script>

<Dialog
  title={t("title")}
  {task}
  {action}
  dismiss={common(reading.outcome ? "close" : "cancel")}
  wide
  {onclose}
>
  {#if !reading.outcome}<p class="lead muted" tabindex="-1" data-autofocus>{t("lead")}</p>{/if}
  <FoundConversations {reading} />
  {#if !reading.outcome}
    <details>
      <summary>{t("fromExport")}</summary>
      <div class="row export">
        <div class="grow"><TextField label={t("exportPath")} bind:value={typed} /></div>
        <button
          type="button"
          class="button"
          disabled={task.busy}
          onclick={() => task.run(async () => lookIn(await choosePaths("files")))}
        >
          {t("chooseExport")}
        </button>
      </div>
    </details>
  {/if}
</Dialog>

<style>
  .lead {
    outline: none;
  }
  .export {
    align-items: flex-end;
  }
</style>
