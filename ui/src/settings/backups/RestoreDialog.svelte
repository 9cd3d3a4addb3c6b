<script lang="ts">
  import { untrack } from "svelte";
  import { call, choosePaths, refusalOf } from "../../lib/api.ts";
  import type { Restored, RestorePreview } from "../../lib/bindings.ts";
  import AffectedList from "../../lib/components/AffectedList.svelte";
  import Dialog from "../../lib/components/Dialog.svelte";
  import Notice from "../../lib/components/Notice.svelte";
  import type { Closable, DialogAction } from "../../lib/dialogs.ts";
  import { moment, number } from "../../lib/format.ts";
  import { common } from "../../lib/messages.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { asAffected } from "../../memory/affected.ts";
  import { forgetting } from "../../memory/messages.ts";
  import PathField from "../PathField.svelte";
  import { t } from "./messages.ts";

  const COUNTS = ["restored", "unchanged", "still_forgotten", "erased", "expired", "unreadable"] as const;

  /** `automatic` is the path of one of the vault's own backups. Without it, the owner names a file. */
  let { automatic, onclose }: Closable & { automatic?: string } = $props();
  let path = $state(untrack(() => automatic) ?? "");
  let preview = $state.raw<RestorePreview>();
  let report = $state.raw<Restored>();
  const task = new Task();

  async function look() {
    preview = await call("restore_preview", { path: path.trim() });
  }
  if (untrack(() => automatic)) void task.run(look);

  async function restore() {
    const shown = preview?.erased.map((record) => record.memory_id) ?? [];
    try {
      report = await call("restore_backup", { path: path.trim(), shown });
    } catch (thrown) {
      if (refusalOf(thrown).error_code === "VERSION_CONFLICT") await look();
      throw thrown;
    }
  }

  const action = $derived.by((): DialogAction | undefined => {
    if (report) return undefined;
    const danger = Boolean(preview?.erased.length);
    const label = preview ? t(danger ? "eraseAndRestore" : "restore") : t("next");
    return {
      label: task.busy ? common("working") : label,
      run: preview ? restore : look,
      danger,
      disabled: !path.trim(),
    };
  });
</script>

<Dialog title={t("restoreTitle")} {task} {action} dismiss={common(report ? "done" : "cancel")} {onclose}>
  {#if report}
    <Notice tone="success">{t("mergedIn", { time: moment(report.made_at) })}</Notice>
    <dl class="card divided">
      {#each COUNTS as kind (kind)}
        {#if kind === "restored" || report[kind] > 0}
          <div class="row">
            <dt class="grow">{t(kind)}</dt>
            <dd>{number(report[kind])}</dd>
          </div>
        {/if}
      {/each}
    </dl>
  {:else if preview}
    <p><strong>{t("holds", { time: moment(preview.made_at), count: preview.memories })}</strong></p>
    <p>{t("restoreMeaning")} {automatic ? "" : t("mayReturn")}</p>
    <AffectedList label={t("willErase")} items={preview.erased.map(asAffected)} />
    {#if preview.corrupt_copies > 0}<p>{forgetting("corruptCopies")}</p>{/if}
    <p class="muted">{t("restoreHint")}</p>
  {:else if !automatic}
    <PathField
      label={t("file")}
      hint={t("checkedFirst")}
      placeholder="~/memory.vouchsafe"
      choose={async () => (await choosePaths("files"))[0]}
      {task}
      bind:path
    />
  {/if}
</Dialog>
