<!-- @component Only Home comes with the first paint. The other screens load when opened. -->
<script lang="ts">
  import type { Component } from "svelte";
  import Home from "../home/Home.svelte";
  import type { Overview } from "../lib/bindings.ts";
  import { place } from "../lib/navigation.svelte.ts";

  let { overview }: { overview: Overview } = $props();
</script>

{#snippet lazy(loading: Promise<{ default: Component }>)}
  {#await loading then { default: Screen }}<Screen />{/await}
{/snippet}

{#if place.screen === "home"}
  <Home {overview} />
{:else if place.screen === "memories"}
  {#await import("../browse/Memories.svelte") then { default: Memories }}<Memories
      counts={overview.counts}
    />{/await}
{:else if place.screen === "review"}
  {#await import("../review/Review.svelte") then { default: Review }}<Review {overview} />{/await}
{:else if place.screen === "activity"}
  {@render lazy(import("../activity/Activity.svelte"))}
{:else if place.screen === "journal"}
  {@render lazy(import("../journal/Journal.svelte"))}
{:else if place.screen === "agents"}
  {#await import("../settings/agents/Agents.svelte") then { default: Agents }}
    <Agents defaultLevel={overview.default_level} />
  {/await}
{:else if place.screen === "devices"}
  {@render lazy(import("../settings/devices/Devices.svelte"))}
{:else if place.screen === "projects"}
  {@render lazy(import("../settings/projects/Projects.svelte"))}
{:else if place.screen === "notifications"}
  {@render lazy(import("../settings/notifications/Notifications.svelte"))}
{:else if place.screen === "search"}
  {@render lazy(import("../settings/search/Search.svelte"))}
{:else if place.screen === "files"}
  {@render lazy(import("../settings/files/Files.svelte"))}
{:else if place.screen === "general"}
  {@render lazy(import("../settings/general/General.svelte"))}
{:else if place.screen === "doctor"}
  {@render lazy(import("../settings/doctor/Doctor.svelte"))}
{/if}
