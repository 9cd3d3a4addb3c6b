<script lang="ts">
  import { call } from "../../lib/api.ts";
  import Loaded from "../../lib/components/Loaded.svelte";
  import { live } from "../../lib/live.svelte.ts";
  import SettingsPage from "../SettingsPage.svelte";
  import PairedLaptops from "./PairedLaptops.svelte";
  import ServiceProblems from "./ServiceProblems.svelte";
  import ThisLaptop from "./ThisLaptop.svelte";

  const status = live(() => call("service_status", {}));
</script>

<SettingsPage title="Devices">
  {#if status.value}<ServiceProblems status={status.value} />{/if}
  <ThisLaptop />
  <Loaded from={status}>
    {#snippet children({ devices })}<PairedLaptops peers={devices} />{/snippet}
  </Loaded>
</SettingsPage>
