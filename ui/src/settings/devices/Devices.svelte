<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { ServiceStatus } from "../../lib/bindings.ts";
  import Loaded from "../../lib/components/Loaded.svelte";
  import { live } from "../../lib/live.svelte.ts";
  import SettingsPage from "../SettingsPage.svelte";
  import Grid from "./keeping/Grid.svelte";
  import { t } from "./messages.ts";
  import Notices from "./Notices.svelte";
  import PairedLaptops from "./PairedLaptops.svelte";
  import ThisLaptop from "./ThisLaptop.svelte";
  import WhenApart from "./WhenApart.svelte";

  const status = live(() => call("service_status", {}));
  const setup = live(() => call("setup", {}));
  const grid = live(() => call("keeping_grid", {}));
</script>

<SettingsPage title={t("devices")}>
  {#if status.value}<Notices status={status.value} name={setup.value?.device_name ?? ""} />{/if}
  <ThisLaptop {setup} />
  <Loaded from={status}>
    {#snippet children({ devices, relay, folder, removed }: ServiceStatus)}
      {#if !removed}
        <PairedLaptops peers={devices} {folder} />
        {#if grid.value}<Grid grid={grid.value} />{/if}
        <WhenApart {relay} {folder} />
      {/if}
    {/snippet}
  </Loaded>
</SettingsPage>
