<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { agentName } from "../../lib/agents.ts";
  import type { Level } from "../../lib/bindings.ts";
  import Loaded from "../../lib/components/Loaded.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { live } from "../../lib/live.svelte.ts";
  import Section from "../Section.svelte";
  import SettingsPage from "../SettingsPage.svelte";
  import AddAgentDialog from "./AddAgentDialog.svelte";
  import AgentItem from "./AgentItem.svelte";
  import ByHand from "./ByHand.svelte";
  import ClientList from "./ClientList.svelte";
  import DefaultLevel from "./DefaultLevel.svelte";
  import LevelLegend from "./LevelLegend.svelte";
  import { t } from "./messages.ts";
  import PauseAll from "./PauseAll.svelte";
  import { loadRoster, type Roster } from "./roster.ts";
  import TryOut from "./TryOut.svelte";

  let { defaultLevel }: { defaultLevel: Level } = $props();
  const roster = live(loadRoster);
</script>

<SettingsPage title={t("agents")}>
  <Loaded from={roster}>
    {#snippet children({ agents, clients }: Roster)}
      <Section title={t("rights")} description={t("rightsHold")}>
        {#snippet actions()}
          <button class="button" onclick={() => openDialog(AddAgentDialog, {})}>
            <Plus size={14} />
            {t("addAgent")}
          </button>
        {/snippet}
        <PauseAll />
        <ul class="card divided">
          {#each agents as agent (agent.agent_id)}
            <AgentItem {agent} {defaultLevel} title={agentName(agent.agent_id)} />
          {:else}
            <li class="muted">{t("noAgents")}</li>
          {/each}
        </ul>
        <LevelLegend />
      </Section>
      <Section title={t("tools")} description={t("toolsMeans")}>
        <ClientList {agents} {clients} />
      </Section>
      {#if agents.length > 0}<TryOut {agents} />{/if}
      <DefaultLevel level={defaultLevel} />
      <ByHand {clients} />
    {/snippet}
  </Loaded>
</SettingsPage>
