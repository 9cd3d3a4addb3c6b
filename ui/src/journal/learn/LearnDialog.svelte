<script lang="ts">
  import Dialog from "../../lib/components/Dialog.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { common } from "../../lib/messages.ts";
  import { go } from "../../lib/navigation.svelte.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import LearnWithAgent from "./LearnWithAgent.svelte";
  import { t } from "./messages.ts";
  import { run } from "./run.svelte.ts";

  let { onclose }: Closable = $props();
  const task = new Task();

  function review() {
    onclose();
    go("review");
  }

  const action = $derived(run.outcome?.proposed ? { label: t("review"), run: review } : undefined);
</script>

<Dialog title={t("title")} {task} {action} dismiss={common("close")} {onclose}>
  <LearnWithAgent>
    {#snippet otherwise()}<p>{t("noTool")}</p>{/snippet}
  </LearnWithAgent>
</Dialog>
