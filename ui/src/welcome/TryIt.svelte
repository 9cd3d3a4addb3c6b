<!-- @component A first fact, a sentence that asks an agent for it, and the fact as the agent gets it. -->
<script lang="ts">
  import { agentName } from "../lib/agents.ts";
  import CopyButton from "../lib/components/CopyButton.svelte";
  import AgentMark from "../settings/agents/AgentMark.svelte";
  import type { FirstCall } from "./first-call.ts";
  import FirstFact from "./FirstFact.svelte";
  import { t } from "./messages.ts";

  /** `words` find a fact. They are null while there is none, and undefined until that is known. */
  let { words, firstCall }: { words: string | null | undefined; firstCall: FirstCall | undefined } = $props();
  const sentence = $derived(t("sentenceToSearch", { words: words ?? "" }));
</script>

{#if words === null}
  <FirstFact />
{:else if words !== undefined}
  <div class="sentence row">
    <q class="grow">{sentence}</q>
    <CopyButton label={t("copy")} text={sentence} />
  </div>
{/if}
{#if words || firstCall}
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
{/if}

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
  .waiting,
  .empty {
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
