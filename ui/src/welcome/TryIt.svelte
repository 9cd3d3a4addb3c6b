<!-- @component A sentence to say to an agent, and that agent's first call as it arrives. -->
<script lang="ts">
  import { agentName } from "../lib/agents.ts";
  import CopyButton from "../lib/components/CopyButton.svelte";
  import AgentMark from "../settings/agents/AgentMark.svelte";
  import { isConnected, type Roster } from "../settings/agents/roster.ts";
  import type { FirstCall } from "./first-call.ts";
  import { t } from "./messages.ts";

  let { agents, clients, firstCall }: Roster & { firstCall: FirstCall | undefined } = $props();

  // The sentence has to work on whichever of the connected tools is opened.
  const allPropose = $derived.by(() => {
    const levels = clients
      .filter(isConnected)
      .map(({ client }) => agents.find(({ agent_id }) => agent_id === client)?.write_profile);
    return (
      levels.length > 0 && levels.every((level) => level === "delegated-candidate" || level === "verifier")
    );
  });
  const sentence = $derived(t(allPropose ? "sentenceToPropose" : "sentenceToSearch"));
</script>

<div class="sentence row">
  <q class="grow">{sentence}</q>
  <CopyButton label={t("copy")} text={sentence} />
</div>
<section class={["card", firstCall?.kind ?? "waiting"]} aria-label={t("firstCall")} aria-live="polite">
  {#if firstCall}
    <AgentMark agent={firstCall.agent} />
    <div class="grow">
      <h2 class="written">{t(firstCall.kind, { agent: agentName(firstCall.agent) })}</h2>
      {#if firstCall.fact}<p class="fact written" dir="auto">{firstCall.fact}</p>{/if}
      <p class="muted small">{t(`${firstCall.kind}Means`)}</p>
    </div>
  {:else}
    <span class="beacon"></span>
    <div class="grow">
      <h2>{t("waiting")}</h2>
      <p class="muted small">{t("waitingMeans")}</p>
    </div>
  {/if}
</section>

<style>
  .sentence {
    gap: 16px;
    padding: 20px;
    border-radius: 16px;
    border-end-start-radius: 4px;
    background: var(--hover);
  }
  q {
    font-size: 16px;
    font-weight: 500;
  }
  section {
    display: flex;
    gap: 14px;
    padding: 18px 20px;
    border-color: var(--accent);
    border-radius: 16px;
    background: var(--accent-wash);
  }
  .waiting {
    border: 1px dashed var(--line-strong);
    background: none;
  }
  .paused,
  .refused {
    border-color: var(--warning);
    background: var(--warning-wash);
  }
  .fact {
    max-block-size: 9em;
    margin-block: 6px 8px;
    padding: 8px 12px;
    overflow: hidden;
    border-radius: var(--radius);
    background: var(--surface);
  }
  .beacon {
    display: grid;
    flex: none;
    inline-size: 34px;
    block-size: 34px;
    place-items: center;
  }
  .beacon::before,
  .beacon::after {
    content: "";
    grid-area: 1 / 1;
    inline-size: 10px;
    block-size: 10px;
    border-radius: 50%;
    background: var(--accent);
  }
  @media (prefers-reduced-motion: no-preference) {
    .beacon::after {
      animation: spread 1.8s ease-out infinite;
    }
  }
  @keyframes spread {
    from {
      opacity: 0.5;
    }
    to {
      opacity: 0;
      scale: 3.2;
    }
  }
</style>
