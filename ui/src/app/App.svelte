<script lang="ts">
  import { runShortcut } from "../lib/commands.svelte.ts";
  import LongWork from "../lib/components/LongWork.svelte";
  import { watchOverview } from "../lib/overview.svelte.ts";
  import { watchPreferences } from "../lib/preferences.svelte.ts";
  import Frame from "./Frame.svelte";
  import { t } from "./messages.ts";
  import VaultProblem from "./VaultProblem.svelte";

  const preferences = watchPreferences();
  const overview = watchOverview();
</script>

<svelte:window onkeydown={runShortcut} />

<div class="app">
  {#if overview.value && (preferences.value || preferences.refusal)}
    <Frame overview={overview.value} isFirstRun={preferences.value?.first_run_done === false} />
  {:else if overview.refusal}
    <VaultProblem refusal={overview.refusal} />
  {:else}
    <div class="opening stack">
      <p class="patient muted" role="status">{t("opening")}</p>
      <LongWork />
    </div>
  {/if}
</div>

<style>
  .app {
    display: flex;
    block-size: 100vh;
  }
  .opening {
    margin: auto;
  }
</style>
