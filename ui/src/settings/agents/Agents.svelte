<script lang="ts">
  import Bot from "@lucide/svelte/icons/bot";
  import Plus from "@lucide/svelte/icons/plus";
  import { call } from "../../lib/api.ts";
  import type { AgentRow, Level } from "../../lib/bindings.ts";
  import Empty from "../../lib/components/Empty.svelte";
  import Loaded from "../../lib/components/Loaded.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { live } from "../../lib/live.svelte.ts";
  import Section from "../Section.svelte";
  import SettingsPage from "../SettingsPage.svelte";
  import AddAgentDialog from "./AddAgentDialog.svelte";
  import AgentItem from "./AgentItem.svelte";
  import ConnectClient from "./ConnectClient.svelte";
  import DefaultLevel from "./DefaultLevel.svelte";
  import LevelLegend from "./LevelLegend.svelte";

  let { defaultLevel }: { defaultLevel: Level } = $props();
  const agents = live(() => call("agents", {}));
</script>

<SettingsPage title="Agents">
  <Section
    title="What each agent may do"
    description="A change holds from the agent's next call, and syncs to your other laptops."
  >
    {#snippet actions()}
      <button class="button" onclick={() => openDialog(AddAgentDialog, {})}>
        <Plus size={14} /> Add agent
      </button>
    {/snippet}
    <Loaded from={agents}>
      {#snippet children(rows: AgentRow[])}
        {#if rows.length > 0}
          <ul class="card divided">
            {#each rows as agent (agent.agent_id)}<AgentItem {agent} />{/each}
          </ul>
        {:else}
          <div class="card">
            <Empty icon={Bot} title="No agent has connected yet">
              Connect a client with the snippet below, and it appears here.
            </Empty>
          </div>
        {/if}
      {/snippet}
    </Loaded>
    <LevelLegend />
  </Section>
  <DefaultLevel level={defaultLevel} />
  <ConnectClient />
</SettingsPage>
