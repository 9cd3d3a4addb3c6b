<!-- @component How far a tool has read, with Stop, and then what came of it. -->
<script lang="ts">
  import { agentName } from "../../lib/agents.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import Refused from "../../lib/components/Refused.svelte";
  import { explain } from "../../lib/refusals/explain.ts";
  import { t } from "./messages.ts";
  import { run } from "./run.svelte.ts";
</script>

{#if run.client}
  {const label = $derived(t("reading", { tool: agentName(run.client) }))}
  <div class="row">
    <strong class="grow" role="status">{label}</strong>
    <button type="button" class="button compact" disabled={run.isStopping} onclick={() => run.stop()}>
      {t("stop")}
    </button>
  </div>
  <!-- A sliver from the start, since the first batch may take minutes. -->
  <progress
    value={Math.max(0.03, (run.progress?.read ?? 0) / Math.max(run.progress?.planned ?? 1, 1))}
    aria-label={label}
  ></progress>
  <p class="muted small">
    {#if run.progress}{t("progress", {
        read: run.progress.read,
        planned: run.progress.planned,
        proposed: run.progress.proposed,
      })}{/if}
    {t("meanwhile")}
  </p>
{:else if run.outcome}
  {const { proposed, problem, client } = $derived(run.outcome)}
  {#if problem}
    <Notice tone="warning"><p>{explain(problem)} {t("nothingLost")}</p></Notice>
  {/if}
  {#if proposed > 0 || !problem}
    <Notice tone={proposed > 0 ? "success" : "info"}>
      <p>
        {#if client?.is_stopped}{t("stopped")}{/if}
        {t("found", { proposed })}
        {#if client?.cued}{t("cued", { cued: client.cued })}{/if}
      </p>
    </Notice>
  {/if}
{/if}
<Refused refusal={run.refusal} />
