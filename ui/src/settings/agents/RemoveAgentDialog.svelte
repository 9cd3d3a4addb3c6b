<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { AgentId, Level } from "../../lib/bindings.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { LEVELS } from "../../lib/labels.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { t } from "./messages.ts";

  let {
    agent,
    title,
    defaultLevel,
    onclose,
  }: Closable & { agent: AgentId; title: string; defaultLevel: Level } = $props();
  const task = new Task();

  async function run() {
    await call("remove_agent", { agent });
    onclose();
  }
</script>

<Dialog
  title={t("removeNamed", { agent: title })}
  {task}
  action={{ label: t("remove"), run, danger: true }}
  {onclose}
>
  <p>{t("removeMeans", { level: LEVELS[defaultLevel], none: LEVELS.none })}</p>
</Dialog>
