<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../lib/api.ts";
  import AffectedList from "../lib/components/AffectedList.svelte";
  import Dialog from "../lib/components/Dialog.svelte";
  import Field from "../lib/components/Field.svelte";
  import Refused from "../lib/components/Refused.svelte";
  import Select from "../lib/components/Select.svelte";
  import type { Closable } from "../lib/dialogs.ts";
  import { duration, SECONDS_IN } from "../lib/format.ts";
  import { live } from "../lib/live.svelte.ts";
  import { common } from "../lib/messages.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { asAffected } from "../memory/affected.ts";
  import { t } from "./messages.ts";

  const OFFERED_DAYS = [7, 30, 90, 180, 365, Infinity];

  /** Null `days` is for ever. */
  let { days, onclose }: Closable & { days: number | null } = $props();
  const present = untrack(() => days ?? Infinity);
  let choice = $state(String(present));
  const wanted = $derived(Number(choice) === Infinity ? null : Number(choice));
  const task = new Task();

  const options = $derived(
    [...new Set([...OFFERED_DAYS, present])]
      .sort((one, other) => one - other)
      .map((days) => ({
        value: String(days),
        label: days === Infinity ? t("forEver") : duration(days * SECONDS_IN.day),
      })),
  );

  const lost = live(
    async (kept: number | null) => ({ kept, ...(await call("retention_preview", { days: kept })) }),
    () => wanted,
  );
  const preview = $derived(lost.value?.kept === wanted ? lost.value : undefined);
  const count = $derived(preview?.count ?? 0);

  async function run() {
    await call("set_journal_retention", { days: wanted, shown: count });
    onclose();
  }
</script>

<Dialog
  title={t("retentionTitle")}
  {task}
  action={{
    label: count > 0 ? t("eraseAndSave") : common("save"),
    run,
    danger: count > 0,
    disabled: !preview,
  }}
  {onclose}
>
  <Field label={t("keepEpisodes")} hint={t("retentionHint")}>
    {#snippet children(control)}<Select {...control} {options} data-autofocus bind:value={choice} />{/snippet}
  </Field>
  <Refused refusal={lost.refusal} />
  <AffectedList
    label={t("shorterErases", { count })}
    items={preview?.episodes.map(asAffected) ?? []}
    total={count}
  />
</Dialog>
