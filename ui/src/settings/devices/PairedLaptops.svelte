<script lang="ts">
  import Laptop from "@lucide/svelte/icons/laptop";
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import { untrack } from "svelte";
  import { call } from "../../lib/api.ts";
  import type { FolderState, Peer } from "../../lib/bindings.ts";
  import Empty from "../../lib/components/Empty.svelte";
  import Refused from "../../lib/components/Refused.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { announce } from "../../lib/toast.svelte.ts";
  import Section from "../Section.svelte";
  import InviteDialog from "./InviteDialog.svelte";
  import JoinDialog from "./JoinDialog.svelte";
  import { t } from "./messages.ts";
  import PeerItem from "./PeerItem.svelte";

  let { peers, folder }: { peers: Peer[]; folder: FolderState | null } = $props();
  const sync = new Task();

  // A refusal is old news once anything has synced since.
  const lastSyncs = $derived([folder, ...peers].map((it) => it?.last_synced).join());
  $effect(() => {
    if (lastSyncs && !untrack(() => sync.busy)) sync.refusal = undefined;
  });

  async function syncNow() {
    await call("sync_now", {});
    announce(t("synced"));
  }
</script>

<Section title={t("pairedLaptops")} description={t("pairedMeaning")}>
  {#snippet actions()}
    {#if peers.length > 0 || folder}
      <button class="button" aria-disabled={sync.busy} onclick={() => sync.busy || sync.run(syncNow)}>
        <RefreshCw size={13} />
        {sync.busy ? t("syncingNow") : t("syncNow")}
      </button>
    {/if}
    <button class="button" onclick={() => openDialog(JoinDialog, {})}>{t("join")}</button>
    <button class="button primary" onclick={() => openDialog(InviteDialog, { peers })}>{t("invite")}</button>
  {/snippet}
  <Refused refusal={sync.refusal} />
  {#if peers.length > 0}
    <ul class="card divided">
      {#each peers as peer (peer.device_id)}<PeerItem {peer} />{/each}
    </ul>
  {:else}
    <div class="card">
      <Empty icon={Laptop} title={t("nonePaired")}>
        {t("nonePairedHelp")}
      </Empty>
    </div>
  {/if}
</Section>
