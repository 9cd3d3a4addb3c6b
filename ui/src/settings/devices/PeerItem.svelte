<script lang="ts">
  import Laptop from "@lucide/svelte/icons/laptop";
  import type { Peer } from "../../lib/bindings.ts";
  import { askToRemove } from "./confirmations.ts";
  import IconRow from "./IconRow.svelte";
  import Progress from "./Progress.svelte";

  let { peer }: { peer: Peer } = $props();

  const standing = $derived.by(() => {
    if (peer.up_to_date) return { state: "Up to date", tone: "good" } as const;
    if (peer.connected) return { state: "Syncing", tone: "busy" } as const;
    return { state: "Not connected", tone: "idle" } as const;
  });
</script>

<IconRow icon={Laptop} name={peer.name} {...standing}>
  {#if peer.up_to_date}
    <p>Connected. Changes go across as they are made.</p>
  {:else}
    <Progress of={peer} />
  {/if}
  {#if peer.problem}<p class="problem written">{peer.problem}</p>{/if}
  {#snippet actions()}
    <button class="button" aria-label="Remove {peer.name}" onclick={() => askToRemove(peer)}>Remove</button>
  {/snippet}
</IconRow>

<style>
  .problem {
    color: var(--warning);
  }
</style>
