<script lang="ts">
  import { call, chooseSavePath } from "../../lib/api.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { common } from "../../lib/messages.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { announce } from "../../lib/toast.svelte.ts";
  import PathField from "../PathField.svelte";
  import { t } from "./messages.ts";

  let { onclose }: Closable = $props();
  const name = `memory-${new Date().toLocaleDateString("sv")}.vouchsafe`;
  let path = $state(`~/${name}`);
  const task = new Task();

  /** Where the last try was to go, which is all that may be replaced. */
  let tried = $state<string>();
  const why = $derived(task.refusal?.why);
  const isTaken = $derived(why?.area === "upkeep" && why.reason === "backup_exists" && tried === path);

  async function run(mayReplace = false) {
    tried = path;
    const made = await call("back_up", { path: path.trim(), may_replace: mayReplace });
    announce(t("backedUp", { count: made.memories, path: made.path }));
    onclose();
  }
</script>

<Dialog
  title={t("backupTitle")}
  {task}
  action={{ label: task.busy ? common("working") : t("backUp"), run, disabled: !path.trim() }}
  {onclose}
>
  <PathField
    label={t("file")}
    hint={t("backupHint")}
    placeholder="~/{name}"
    choose={() => chooseSavePath(name)}
    {task}
    bind:path
  />
  {#snippet remedy()}
    {#if isTaken}
      <button type="button" class="button" onclick={() => task.run(() => run(true))}>{t("replace")}</button>
    {/if}
  {/snippet}
</Dialog>
