<script lang="ts">
  import Laptop from "@lucide/svelte/icons/laptop";
  import type { Peer } from "../../lib/bindings.ts";
  import { moment } from "../../lib/format.ts";
  import { common } from "../../lib/messages.ts";
  import { explain } from "../../lib/refusals/explain.ts";
  import IconRow from "../IconRow.svelte";
  import { askToRemove } from "./confirmations.ts";
  import { t } from "./messages.ts";
  import Progress from "./Progress.svelte";

  let { peer }: { peer: Peer } = $props();

  const standing = $derived.by(() => {
    if (peer.up_to_date) return { state: t("upToDate"), tone: "good" } as const;
    if (peer.connected) return { state: t("syncing"), tone: "busy" } as const;
    if (peer.seems_replaced) return { state: t("replaced"), tone: "warning" } as const;
    return { state: t("notConnected"), tone: "idle" } as const;
  });
</script>

<IconRow icon={Laptop} name={peer.name} {...standing}>
  {#if peer.up_to_date}
    <p>{t("connected")}</p>
  {:else}
    <Progress of={peer} />
  {/if}
  {#if peer.paired_at}<p>{t("pairedOn", { time: moment(peer.paired_at) })}</p>{/if}
  {#if peer.seems_replaced}<p>{t("replacedMeaning")}</p>{/if}
  {#if peer.problem}<div class="problem"><p class="written">{explain(peer.problem)}</p></div>{/if}
  {#snippet actions()}
    <button
      class="button"
      aria-label={t(peer.seems_replaced ? "removeOld" : "removeNamed", { name: peer.name })}
      onclick={() => askToRemove(peer)}
    >
      {common("remove")}
    </button>
  {/snippet}
</IconRow>

<style>
  .problem {
    color: var(--warning);
  }
</style>
