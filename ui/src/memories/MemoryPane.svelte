<script lang="ts">
  import { call, refusalOf } from "../lib/api.ts";
  import type { Detail, MemoryId } from "../lib/bindings.ts";
  import Loaded from "../lib/components/Loaded.svelte";
  import { live } from "../lib/live.svelte.ts";
  import MemoryDetails from "./MemoryDetails.svelte";

  let { id, onselect }: { id: MemoryId; onselect: (id?: MemoryId) => void } = $props();

  /** Null if it was forgotten, here or on another laptop. */
  async function find(memory_id: MemoryId) {
    try {
      return await call("show", { memory_id });
    } catch (thrown) {
      if (refusalOf(thrown).error_code === "NOT_FOUND") return null;
      throw thrown;
    }
  }

  const shown = live(
    async (id) => {
      const detail = await find(id);
      return { id, detail, successor: detail?.replaced_by ? await find(detail.replaced_by) : null };
    },
    () => id,
  );

  $effect(() => {
    if (shown.value?.id === id && !shown.value.detail) onselect(undefined);
  });
</script>

<Loaded from={shown}>
  {#snippet children({ detail, successor }: Record<"detail" | "successor", Detail | null>)}
    {#if detail}
      {#key detail.memory_id}<MemoryDetails {detail} {successor} {onselect} />{/key}
    {/if}
  {/snippet}
</Loaded>
