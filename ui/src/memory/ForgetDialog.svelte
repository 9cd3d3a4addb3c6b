<script lang="ts">
  import { untrack } from "svelte";
  import { call, refusalOf } from "../lib/api.ts";
  import type { ForgetPreview, MemoryRecord } from "../lib/bindings.ts";
  import AffectedList from "../lib/components/AffectedList.svelte";
  import Dialog from "../lib/components/Dialog.svelte";
  import type { Closable } from "../lib/dialogs.ts";
  import { common } from "../lib/messages.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { announce } from "../lib/toast.svelte.ts";
  import { asAffected } from "./affected.ts";
  import { dropUndos } from "./decide.svelte.ts";
  import { forgetting as t } from "./messages.ts";

  interface Props extends Closable {
    records: MemoryRecord[];
    /** What else to know, in place of the advice to retire. */
    note?: string;
  }

  let { records, note, onclose }: Props = $props();
  const idsOf = (some: MemoryRecord[]) => some.map((record) => record.memory_id);
  const asked = untrack(() => idsOf(records));
  let preview = $state.raw<ForgetPreview>();
  let withRelated = $state(false);
  const chosen = $derived(preview?.erased.filter((record) => asked.includes(record.memory_id)) ?? []);
  const others = $derived(preview?.erased.filter((record) => !asked.includes(record.memory_id)) ?? []);
  const related = $derived(preview?.related ?? []);
  const task = new Task();

  // Not live: the list must not grow between the owner's reading it and their click.
  async function look() {
    preview = await call("forget_preview", { memory_ids: asked });
  }
  void task.run(look);

  async function run() {
    const shown = idsOf(withRelated ? [...others, ...related] : others);
    try {
      await call("forget", { memory_ids: asked, with_related: withRelated, shown });
    } catch (thrown) {
      if (refusalOf(thrown).error_code === "VERSION_CONFLICT") await look();
      throw thrown;
    } finally {
      dropUndos();
    }
    announce(t("forgotten"));
    onclose();
  }
</script>

<Dialog
  title={t("forgetTitle", { count: asked.length })}
  {task}
  action={{
    label: task.busy ? common("working") : t("forgetForGood"),
    run,
    danger: true,
    disabled: !preview,
  }}
  {onclose}
>
  <p>{t("forgetHelp")} <strong>{t("cannotBeUndone")}</strong></p>
  <AffectedList label={t("chosen")} items={chosen.map(asAffected)} />
  <AffectedList label={t("goesToo", { count: others.length })} items={others.map(asAffected)} />
  {#if related.length > 0}
    <label class="choice">
      <input type="checkbox" bind:checked={withRelated} />
      {t("alsoRelated", { count: related.length })}
    </label>
    <AffectedList label={t(withRelated ? "relatedGo" : "relatedStay")} items={related.map(asAffected)} />
  {/if}
  {#if preview?.corrupt_copies}<p>{t("corruptCopies")}</p>{/if}
  <p class="muted">{note ?? t("retireInstead")}</p>
</Dialog>
