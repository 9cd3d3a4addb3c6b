<script lang="ts">
  import type { Peer } from "../../lib/bindings.ts";
  import Time from "../../lib/components/Time.svelte";
  import DeviceItem from "./DeviceItem.svelte";

  let { peer }: { peer: Peer } = $props();
</script>

<DeviceItem name={peer.name}>
  <p>
    {#if peer.last_synced}Last synced <Time at={peer.last_synced} />{:else}Not synced yet{/if}
  </p>
  {#if peer.problem}<p class="problem written">{peer.problem}</p>{/if}
  {#snippet actions()}
    <span class={["presence row small", { connected: peer.connected }]}>
      {peer.connected ? "Connected" : "Not connected"}
    </span>
  {/snippet}
</DeviceItem>

<style>
  .problem {
    color: var(--warning);
  }
  .presence {
    flex: none;
    gap: 6px;
    color: var(--muted);
  }
  .presence::before {
    content: "";
    inline-size: 7px;
    block-size: 7px;
    border: 1px solid;
    border-radius: 50%;
  }
  .connected {
    color: var(--accent);
  }
  .connected::before {
    background: currentColor;
  }
</style>
