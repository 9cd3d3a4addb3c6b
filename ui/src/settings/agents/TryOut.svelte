<!-- @component What a prompt, a command or an edit would get, asked of the core as a hook asks. -->
<script lang="ts">
  import { agentName } from "../../lib/agents.ts";
  import { call } from "../../lib/api.ts";
  import type { AgentRow, Trial, TrialKind } from "../../lib/bindings.ts";
  import Refused from "../../lib/components/Refused.svelte";
  import Segmented from "../../lib/components/Segmented.svelte";
  import Select from "../../lib/components/Select.svelte";
  import { optionsOf } from "../../lib/labels.ts";
  import { live } from "../../lib/live.svelte.ts";
  import { knownProjects } from "../../lib/overview.svelte.ts";
  import Given from "../../memory/Given.svelte";
  import { costOf } from "../../memory/why.ts";
  import Section from "../Section.svelte";
  import { t } from "./messages.ts";
  import { EXAMPLES, KINDS, trying } from "./try-out.ts";

  let { agents }: { agents: AgentRow[] } = $props();
  const projects = $derived(
    knownProjects().map(({ project_id, name }) => ({ value: project_id, label: name })),
  );
  let chosen = $state<{ agent?: string; project?: string }>({});
  const agent = $derived(agents.find(({ agent_id }) => agent_id === chosen.agent) ?? agents[0]);
  const project = $derived(chosen.project ?? projects[0]?.value ?? "");
  let kind = $state<TrialKind>("prompt");
  let text = $state("");

  const outcome = live(
    async (trial: Trial) => (trial.text.trim() ? call("try_out", { trial }) : undefined),
    () => ({ agent_id: agent?.agent_id ?? "", project_id: project || undefined, kind, text }),
  );

  /** The answer appears under the field, which may be the last thing in sight. */
  function keepInSight(card: HTMLElement) {
    if (outcome.value && card.contains(document.activeElement)) card.scrollIntoView({ block: "nearest" });
  }
</script>

<Section title={trying("title")} description={trying("means")}>
  <div class="card divided" {@attach keepInSight}>
    <div class="stack">
      <div class="choices row">
        <Segmented
          label={trying("kind")}
          options={optionsOf(KINDS)}
          value={kind}
          onchange={(choice: TrialKind) => void (kind = choice)}
        />
        <Select
          aria-label={trying("agent")}
          options={agents.map(({ agent_id }) => ({ value: agent_id, label: agentName(agent_id) }))}
          bind:value={() => agent?.agent_id ?? "", (value) => (chosen.agent = value)}
        />
        <Select
          aria-label={t("workingIn")}
          options={[{ value: "", label: t("noProject") }, ...projects]}
          bind:value={() => project, (value) => (chosen.project = value)}
        />
      </div>
      <input
        class={["input", { code: kind !== "prompt" }]}
        dir={kind === "prompt" ? "auto" : "ltr"}
        aria-label={KINDS[kind]}
        placeholder={EXAMPLES[kind]}
        autocomplete="off"
        spellcheck="false"
        bind:value={text}
      />
      <Refused refusal={outcome.refusal} />
      <p class={["muted small", { "visually-hidden": !outcome.value }]} role="status">
        {#if outcome.value?.may_read === false}
          {t(agent?.write_profile === "none" ? "becauseNoAccess" : "becausePaused")}
        {:else if outcome.value?.facts.length}
          {costOf(outcome.value.facts.length, outcome.value.tokens)}
        {:else if outcome.value}
          {trying("nothing")}
        {/if}
      </p>
    </div>
    {#each outcome.value?.facts ?? [] as fact (fact.memory_id)}<Given given={fact} />{/each}
  </div>
</Section>

<style>
  .choices > :global(.select) {
    flex: 1;
  }
  .code {
    font-family: var(--mono);
    font-size: 12px;
  }
</style>
