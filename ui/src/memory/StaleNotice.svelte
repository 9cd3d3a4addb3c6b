<script lang="ts">
  import type { MemoryRecord } from "../lib/bindings.ts";
  import Notice from "../lib/components/Notice.svelte";
  import { listOf } from "../lib/format.ts";
  import { locale } from "../lib/i18n.svelte.ts";
  import { STALE_REASONS } from "../lib/labels.ts";
  import { watchedFile } from "./describe.ts";
  import { t, whyStale } from "./messages.ts";
  import { t as tied } from "./ties/messages.ts";

  let { record }: { record: MemoryRecord } = $props();
  const file = $derived(watchedFile(record.freshness_policy) ?? "");
  const gone = $derived(record.ties?.filter(({ state }) => state === "gone") ?? []);
  const names = $derived(
    new Intl.ListFormat(locale.tag).format(
      (gone.length > 0 ? gone : (record.ties ?? [])).map(({ name }) => name),
    ),
  );
</script>

{#if record.stale_reason}
  <Notice tone="warning" title={STALE_REASONS[record.stale_reason]}>
    {whyStale(record.stale_reason, { file, names, files: listOf(record.said_in ?? []) })}
    {#if record.stale_in}{tied("onlyIn", { folder: record.stale_in })}{/if}
  </Notice>
{:else if record.source_state === "unchecked" && file}
  <Notice tone="info" title={t("unchecked")}>{t("uncheckedHelp", { file })}</Notice>
{/if}
