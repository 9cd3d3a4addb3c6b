<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { Setup } from "../../lib/bindings.ts";
  import Loaded from "../../lib/components/Loaded.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { KEYSTORES } from "../../lib/labels.ts";
  import { live } from "../../lib/live.svelte.ts";
  import Section from "../Section.svelte";
  import DeviceItem from "./DeviceItem.svelte";
  import RenameDialog from "./RenameDialog.svelte";

  const setup = live(() => call("setup", {}));
</script>

<Section title="This laptop">
  <Loaded from={setup}>
    {#snippet children({ device_name: name = "", keystore = "os" }: Setup)}
      <ul class="card divided">
        <DeviceItem {name}>
          {KEYSTORES[keystore]}
          {#snippet actions()}
            <button class="button" onclick={() => openDialog(RenameDialog, { name })}>Rename</button>
          {/snippet}
        </DeviceItem>
      </ul>
    {/snippet}
  </Loaded>
</Section>
