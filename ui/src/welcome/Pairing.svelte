<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import FolderSync from "@lucide/svelte/icons/folder-sync";
  import KeyRound from "@lucide/svelte/icons/key-round";
  import Laptop from "@lucide/svelte/icons/laptop";
  import Lock from "@lucide/svelte/icons/lock";
  import Send from "@lucide/svelte/icons/send";
  import type { Peer } from "../lib/bindings.ts";
  import Notice from "../lib/components/Notice.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import InviteDialog from "../settings/devices/InviteDialog.svelte";
  import JoinDialog from "../settings/devices/JoinDialog.svelte";
  import RestoreDialog from "../settings/devices/RestoreDialog.svelte";
  import { t } from "./messages.ts";
  import Picture from "./Picture.svelte";

  let { peers, hasFolder }: { peers: Peer[]; hasFolder: boolean } = $props();
</script>

{#snippet way(name: "invite" | "join" | "recover", Icon: LucideIcon, onclick: () => void)}
  <button class="card" {onclick}>
    <strong class="row"><Icon size={15} /> {t(name)}</strong>
    <span class="muted">{t(`${name}Means`)}</span>
  </button>
{/snippet}

<Picture from={Laptop} through={Lock} to={Laptop} isDone={peers.length > 0} />
<div class="ways">
  {@render way("invite", Send, () => openDialog(InviteDialog, { peers }))}
  {@render way("join", KeyRound, () => openDialog(JoinDialog, {}))}
  {#if !hasFolder}{@render way("recover", FolderSync, () => openDialog(RestoreDialog, {}))}{/if}
</div>
{#if hasFolder}<Notice tone="success">{t("usesFolder")}</Notice>{/if}
{#each peers as { device_id, name } (device_id)}
  <Notice tone="success">{t("pairedWith", { name })}</Notice>
{/each}

<style>
  .ways {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
  }
  button {
    display: flex;
    flex-direction: column;
    align-items: flex-start;
    gap: 4px;
    padding: 14px 16px;
    border-color: var(--line-strong);
    box-shadow: var(--shadow-small);
  }
  button:nth-child(3) {
    grid-column: 1 / -1;
  }
  button:hover {
    border-color: var(--accent);
  }
  strong {
    font-weight: 600;
  }
  strong :global(svg) {
    color: var(--accent);
  }
</style>
