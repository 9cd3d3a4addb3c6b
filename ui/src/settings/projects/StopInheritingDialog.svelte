<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { ProjectDetail } from "../../lib/bindings.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { t } from "./messages.ts";

  let { project, onclose }: Closable & { project: ProjectDetail } = $props();
  const task = new Task();

  async function run() {
    await call("stop_inheriting", { project_id: project.project_id });
    onclose();
  }
</script>

<Dialog
  title={t("stopInheritingFor", { name: project.name })}
  {task}
  action={{ label: t("stopInheriting"), run }}
  {onclose}
>
  <p>{t("stopInheritingMeans")}</p>
</Dialog>
