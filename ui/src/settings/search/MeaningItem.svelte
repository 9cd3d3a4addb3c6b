<script lang="ts">
  import Sparkles from "@lucide/svelte/icons/sparkles";
  import { call } from "../../lib/api.ts";
  import type { ModelStatus } from "../../lib/bindings.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import Refused from "../../lib/components/Refused.svelte";
  import { common } from "../../lib/messages.ts";
  import { explain } from "../../lib/refusals/explain.ts";
  import IconRow from "../IconRow.svelte";
  import { t } from "./messages.ts";
  import { askToRemove, download, megabytes } from "./model.ts";

  const TONES = {
    installing: "busy",
    off: "idle",
    needsAttention: "warning",
    reading: "busy",
    on: "good",
  } as const;

  let { status }: { status: ModelStatus } = $props();

  const stage = $derived.by(() => {
    if (download.busy || status.installing) return "installing";
    if (!status.installed) return "off";
    if (status.problem) return "needsAttention";
    return status.pending > 0 ? "reading" : "on";
  });

  const install = () => download.run(() => call("install_model", { folder: null }));

  // One button throughout, so that it keeps the focus.
  const action = $derived.by((): { label: string; run: () => unknown } => {
    const size = megabytes(status.bytes_total - status.bytes_present);
    if (stage === "installing")
      return { label: common("cancel"), run: () => call("cancel_model_install", {}) };
    if (stage === "off")
      return { label: t(status.bytes_present ? "resume" : "download", { size }), run: install };
    if (stage === "needsAttention") return { label: t("repair"), run: install };
    return { label: common("remove"), run: () => askToRemove(status) };
  });
  const isIdle = $derived(stage === "off" || stage === "on");
</script>

{#snippet bar(caption: "downloaded" | "read", done: number, total: number)}
  <progress aria-label={t(stage)} value={done} max={total}></progress>
  <p class="caption muted small">{t(caption, { done, total })}</p>
{/snippet}

{#snippet progress()}
  {#if stage === "installing"}
    {@render bar("downloaded", megabytes(status.bytes_present), megabytes(status.bytes_total))}
  {:else if stage === "reading"}
    {@render bar("read", status.embedded, status.embedded + status.pending)}
  {:else if status.problem && stage === "needsAttention"}
    <Notice tone="warning" title={t("keywordsGoOn")}>
      <p class="written">{explain(status.problem)}</p>
    </Notice>
  {/if}
  <Refused refusal={download.refusal} />
{/snippet}

<IconRow
  icon={Sparkles}
  name={t("byMeaning")}
  state={t(stage)}
  tone={TONES[stage]}
  below={isIdle && !download.refusal ? undefined : progress}
>
  <p>{t("byMeaningMeaning")}</p>
  <p role="status">
    {#if stage === "off"}{t("needsModel")}{:else if stage === "on"}{t("covered", {
        count: status.embedded,
      })}{/if}
  </p>
  {#snippet actions()}
    <!-- An installation that a command started is not the window's to cancel. -->
    {#if download.busy || !status.installing}
      <button class={["button", stage === "off" && "primary"]} onclick={action.run}>{action.label}</button>
    {/if}
  {/snippet}
</IconRow>

<style>
  .caption {
    font-variant-numeric: tabular-nums;
  }
</style>
