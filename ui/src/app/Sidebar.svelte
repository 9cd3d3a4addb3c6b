<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import Bot from "@lucide/svelte/icons/bot";
  import Inbox from "@lucide/svelte/icons/inbox";
  import Laptop from "@lucide/svelte/icons/laptop";
  import Library from "@lucide/svelte/icons/library";
  import Settings from "@lucide/svelte/icons/settings-2";
  import logo from "../../../src-tauri/icons/icon.svg";
  import { call } from "../lib/api.ts";
  import type { Counts } from "../lib/bindings.ts";
  import { number } from "../lib/format.ts";
  import { live } from "../lib/live.svelte.ts";
  import { go, place, type Screen } from "../lib/navigation.svelte.ts";

  let { counts }: { counts: Counts } = $props();
  // `counts` has every memory of a conflict, and Review shows them as one item.
  const conflicts = live(() => call("review", { listing: { state: "conflict" } }));
  const waiting = $derived(counts.candidate + counts.stale + (conflicts.value?.items.length ?? 0));
</script>

{#snippet link(screen: Screen, label: string, Icon: LucideIcon, badge = 0)}
  <button
    class="row"
    aria-current={place.screen === screen && "page"}
    aria-label={badge ? `${label}, ${number(badge)} waiting` : undefined}
    onclick={() => go(screen)}
  >
    <Icon size={16} strokeWidth={1.75} />
    <span class="grow">{label}</span>
    {#if badge}<span class="badge">{number(badge)}</span>{/if}
  </button>
{/snippet}

<nav aria-label="Main">
  <div class="brand row"><img src={logo} alt="" width="22" height="22" /> Vouchsafe</div>
  {@render link("memories", "Memories", Library)}
  {@render link("review", "Review", Inbox, waiting)}
  <div class="group" role="group" aria-labelledby="settings-heading">
    <p id="settings-heading" class="muted small">Settings</p>
    {@render link("agents", "Agents", Bot)}
    {@render link("devices", "Devices", Laptop)}
    {@render link("general", "General", Settings)}
  </div>
</nav>

<style>
  nav,
  .group {
    display: flex;
    flex-direction: column;
    gap: 2px;
  }
  nav {
    flex: none;
    inline-size: clamp(168px, 15vw, 216px);
    padding-inline: 8px;
    -webkit-user-select: none;
    user-select: none;
  }
  .brand {
    block-size: var(--bar-height);
    padding-inline: 6px;
    font-size: 14px;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
  p {
    padding: 18px 9px 4px;
    font-weight: 500;
  }
  button {
    gap: 9px;
    block-size: 30px;
    padding-inline: 9px 6px;
    border-radius: var(--radius);
    color: var(--muted);
    font-weight: 500;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current="page"] {
    background: var(--pressed);
    color: var(--text);
  }
  .badge {
    min-inline-size: 20px;
    padding-inline: 6px;
    border-radius: 9px;
    background: var(--brand);
    color: var(--on-brand);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    line-height: 18px;
    text-align: center;
  }
</style>
