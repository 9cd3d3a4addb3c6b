<script lang="ts">
  import DropTarget from "../import/DropTarget.svelte";
  import { place } from "../lib/navigation.svelte.ts";
  import { watchOverview } from "../lib/overview.svelte.ts";
  import Memories from "../memories/Memories.svelte";
  import Review from "../review/Review.svelte";
  import Agents from "../settings/agents/Agents.svelte";
  import Devices from "../settings/devices/Devices.svelte";
  import General from "../settings/general/General.svelte";
  import Sidebar from "./Sidebar.svelte";
  import Toast from "./Toast.svelte";
  import VaultProblem from "./VaultProblem.svelte";

  const overview = watchOverview();
</script>

<div class="app">
  {#if overview.value}
    <Sidebar counts={overview.value.counts} />
    <main>
      {#if place.screen === "memories"}
        <Memories counts={overview.value.counts} />
      {:else if place.screen === "review"}
        <Review />
      {:else if place.screen === "agents"}
        <Agents defaultLevel={overview.value.default_level} />
      {:else if place.screen === "devices"}
        <Devices />
      {:else}
        <General />
      {/if}
    </main>
    <Toast />
    <DropTarget />
  {:else if overview.refusal}
    <VaultProblem refusal={overview.refusal} />
  {:else}
    <p class="opening muted" role="status">Opening your vault…</p>
  {/if}
</div>

<style>
  .app {
    display: flex;
    block-size: 100vh;
  }
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-inline-size: 0;
    border-inline-start: 1px solid var(--line);
    background: var(--surface);
  }
  .opening {
    margin: auto;
  }
</style>
