<!-- @component First run: four steps that can each be skipped, and a first fact to end on. -->
<script lang="ts">
  import ArrowRight from "@lucide/svelte/icons/arrow-right";
  import Bot from "@lucide/svelte/icons/bot";
  import Check from "@lucide/svelte/icons/check";
  import Files from "@lucide/svelte/icons/files";
  import FoundFiles from "../import/FoundFiles.svelte";
  import { HistoryReading } from "../import/history/reading.svelte.ts";
  import { call } from "../lib/api.ts";
  import Loaded from "../lib/components/Loaded.svelte";
  import { locale } from "../lib/i18n.svelte.ts";
  import { live } from "../lib/live.svelte.ts";
  import { common } from "../lib/messages.ts";
  import { go } from "../lib/navigation.svelte.ts";
  import ByHand from "../settings/agents/ByHand.svelte";
  import ClientList from "../settings/agents/ClientList.svelte";
  import Disclosure from "../settings/agents/Disclosure.svelte";
  import { isConnected, loadRoster, type Roster } from "../settings/agents/roster.ts";
  import { loadFirstCall, loadWordsToSearch } from "./first-call.ts";
  import Lessons from "./Lessons.svelte";
  import { t } from "./messages.ts";
  import Pairing from "./Pairing.svelte";
  import Picture from "./Picture.svelte";
  import Rail from "./Rail.svelte";
  import StartAtLogin from "./StartAtLogin.svelte";
  import { type Step, STEPS } from "./steps.ts";
  import TryIt from "./TryIt.svelte";

  let step = $state<Step>("connect");
  let hasImported = $state(false);
  const reading = new HistoryReading();

  const roster = live(loadRoster);
  const service = live(() => call("service_status", {}));
  const firstCall = live(loadFirstCall);
  const words = live(loadWordsToSearch);
  const overview = live(() => call("overview", {}));

  const index = $derived(STEPS.indexOf(step));
  const [previous, next] = $derived([STEPS[index - 1], STEPS[index + 1]]);
  const tools = $derived(roster.value?.clients.filter(isConnected).map(({ title }) => title) ?? []);
  const peers = $derived(service.value?.devices ?? []);
  const hasProposals = $derived((overview.value?.counts.candidate ?? 0) > 0);
  const done = $derived({
    connect: tools.length > 0,
    import: hasImported,
    history: reading.outcome !== undefined,
    pair: peers.length > 0 || Boolean(service.value?.folder),
    try: firstCall.value?.kind === "given",
  });

  const lead = $derived.by(() => {
    if (step === "history" && done.history) return t("lessonsLead");
    if (step !== "try") return t(`${step}Lead`);
    if (words.value === null) return t("tryLeadWithoutFact");
    const anyOne = new Intl.ListFormat(locale.tag, { type: "disjunction" }).format(tools);
    return done.connect ? t("tryLead", { tools: anyOne }) : t("tryLeadUnconnected");
  });
  const onward = $derived.by(() => {
    if (next) return done[step] ? common("continue") : t("skip");
    return t(hasProposals ? "finishInReview" : "finish");
  });

  function goOn() {
    if (next) step = next;
    else go(hasProposals ? "review" : "home");
  }
</script>

<Rail bind:step {done} />
<main>
  {#key step}
    <div class="scroller">
      <div class="step stack">
        <div class="heading">
          <p class="eyebrow small">
            {next ? t("stepOf", { step: index + 1, steps: STEPS.length - 1 }) : t("lastly")}
          </p>
          <h1 tabindex="-1" {@attach (heading) => heading.focus()}>{t(`${step}Title`)}</h1>
          <p class="lead muted">{lead}</p>
        </div>
        {#if step === "import"}
          <Picture from={Files} through={Check} to={Bot} isDone={hasImported} />
          <FoundFiles onimported={() => (hasImported = true)} />
        {:else if step === "history"}
          <Lessons {reading} />
        {:else if step === "pair"}
          <Pairing {peers} hasFolder={Boolean(service.value?.folder)} />
        {:else if step === "try"}
          <TryIt words={words.value} firstCall={firstCall.value} />
          <StartAtLogin />
        {:else}
          <Loaded from={roster}>
            {#snippet children({ agents, clients }: Roster)}
              <ClientList {agents} {clients} />
              <Disclosure label={t("notListed")}><ByHand {clients} /></Disclosure>
            {/snippet}
          </Loaded>
        {/if}
      </div>
    </div>
  {/key}
  <footer>
    <div class="row">
      {#if previous}<button class="button quiet" onclick={() => (step = previous)}>{t("back")}</button>{/if}
      <button
        class={["button onward", { primary: done[step] || (!next && words.value !== null) }]}
        onclick={goOn}
      >
        {onward}
        <ArrowRight size={14} class="mirrored" />
      </button>
    </div>
  </footer>
</main>

<style>
  main {
    --column: 640px;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-inline-size: 0;
    background: var(--surface);
  }
  .scroller {
    position: relative;
    flex: 1;
    padding: clamp(36px, 22vh - 96px, 120px) 36px 24px;
    overflow-y: auto;
  }
  .step,
  footer .row {
    max-inline-size: var(--column);
    margin-inline: auto;
  }
  .heading {
    margin-block-end: 10px;
  }
  .eyebrow {
    color: var(--accent);
    font-weight: 600;
  }
  h1 {
    margin-block: 4px 6px;
    outline: none;
    font-size: 24px;
    font-weight: 650;
    line-height: 1.3;
  }
  h1:lang(en) {
    letter-spacing: -0.02em;
  }
  .lead {
    font-size: 14px;
  }
  footer {
    padding: 14px 36px;
    border-block-start: 1px solid var(--line);
  }
  footer .button {
    block-size: 34px;
  }
  .onward {
    margin-inline-start: auto;
    padding-inline: 16px 13px;
  }
  @media (prefers-reduced-motion: no-preference) {
    .step {
      animation: arrive 220ms ease-out;
    }
  }
  @keyframes arrive {
    from {
      translate: 0 8px;
    }
  }
</style>
