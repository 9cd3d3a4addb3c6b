<script lang="ts">
  import Folder from "@lucide/svelte/icons/folder";
  import RadioTower from "@lucide/svelte/icons/radio-tower";
  import type { FolderState, Relay } from "../../lib/bindings.ts";
  import { openDialog } from "../../lib/dialogs.ts";
  import { RELAYS, WHAT_A_RELAY_SEES } from "../../lib/labels.ts";
  import Section from "../Section.svelte";
  import FolderDialog from "./FolderDialog.svelte";
  import FolderItem from "./FolderItem.svelte";
  import IconRow from "./IconRow.svelte";
  import RelayDialog from "./RelayDialog.svelte";
  import RestoreDialog from "./RestoreDialog.svelte";

  let { relay, folder }: { relay: Relay; folder: FolderState | null } = $props();
</script>

<Section title="When apart" description="How laptops sync when they are not on one network.">
  {#snippet actions()}
    <button class="button" onclick={() => openDialog(RestoreDialog, {})}>Restore from a folder</button>
  {/snippet}
  <ul class="card divided">
    <IconRow
      icon={RadioTower}
      name="Relay"
      state={relay.kind === "off" ? "Off" : "On"}
      tone={relay.kind === "off" ? "idle" : "good"}
    >
      {#if relay.kind !== "off"}<p class="written">
          <bdi>{relay.kind === "own" ? relay.url : RELAYS.public}</bdi>
        </p>{/if}
      <p>
        {relay.kind === "off"
          ? "Connects laptops on different networks, while both are on."
          : WHAT_A_RELAY_SEES}
      </p>
      {#snippet actions()}
        <button class="button" onclick={() => openDialog(RelayDialog, { relay })}>
          {relay.kind === "off" ? "Choose a relay" : "Change relay"}
        </button>
      {/snippet}
    </IconRow>
    {#if folder}
      <FolderItem {folder} />
    {:else}
      <IconRow icon={Folder} name="Sync folder" state="Off">
        Carries encrypted changes between laptops that are never on together.
        {#snippet actions()}
          <button class="button" onclick={() => openDialog(FolderDialog, {})}>Choose a folder</button>
        {/snippet}
      </IconRow>
    {/if}
  </ul>
</Section>
