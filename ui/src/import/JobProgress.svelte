<script lang="ts">
  import { locale } from "../lib/i18n.svelte.ts";
  import type { ImportJob } from "./job.svelte.ts";
  import { t } from "./messages.ts";

  let { job, label, stopping }: { job: ImportJob; label: string; stopping?: string } = $props();
  const share = $derived(job.share ?? 0);
</script>

<div class="stack">
  <div class="row">
    <strong class="grow" role="status">{job.isCancelling ? (stopping ?? t("cancelling")) : label}</strong>
    <span class="muted">{share.toLocaleString(locale.tag, { style: "percent" })}</span>
    <button type="button" class="button compact" disabled={job.isCancelling} onclick={() => job.cancel()}>
      {t("stop")}
    </button>
  </div>
  <progress value={share} aria-label={label}></progress>
  {#if !stopping}<p class="muted small">{t("meanwhile")}</p>{/if}
</div>

<style>
  .stack {
    --gap: 8px;
    padding-block: 20px;
  }
  strong {
    font-weight: 550;
  }
</style>
