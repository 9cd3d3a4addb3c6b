<script lang="ts">
  import CheckCheck from "@lucide/svelte/icons/check-check";
  import { call } from "../lib/api.ts";
  import type { State } from "../lib/bindings.ts";
  import Empty from "../lib/components/Empty.svelte";
  import Loaded from "../lib/components/Loaded.svelte";
  import { live } from "../lib/live.svelte.ts";
  import { go } from "../lib/navigation.svelte.ts";
  import { withArrivals } from "./arrivals.ts";
  import { groupsOf } from "./groups.ts";
  import Inbox from "./Inbox.svelte";

  const PAGE = 1000;
  const NEWEST = 10;

  let limit = $state(PAGE);

  // The whole queue is slow to load when it is long, and an arrival should not wait for it.
  const newest = live(() => call("review", { listing: { state: "candidate", limit: NEWEST } }));

  const queue = live(
    async (limit) => {
      const page = (state: State) => call("review", { listing: { state, limit } });
      const [candidates, conflicts, stale] = await Promise.all([
        page("candidate"),
        page("conflict"),
        page("stale"),
      ]);
      return {
        candidates: candidates.items,
        conflicts: conflicts.items,
        stale: stale.items,
        more: candidates.more || conflicts.more || stale.more,
      };
    },
    () => limit,
  );

  const groups = $derived.by(() => {
    if (!queue.value) return [];
    const candidates = withArrivals(queue.value.candidates, newest.refusal ? undefined : newest.value);
    return groupsOf({ ...queue.value, candidates });
  });
</script>

<header class="bar">
  <h1 class="grow">Review</h1>
  {#if groups.length > 0}
    <span class="keys muted small"><kbd>↑</kbd><kbd>↓</kbd> to move</span>
  {/if}
</header>

<Loaded from={queue}>
  {#snippet children({ more }: { more: boolean })}
    {#if groups.length > 0}
      <Inbox {groups} onmore={more ? () => (limit += PAGE) : undefined} />
    {:else}
      <Empty icon={CheckCheck} title="Nothing to review">
        What agents propose, what you import, stale facts and conflicts all wait here. An agent can propose
        once you allow it.
        {#snippet actions()}
          <button class="button" onclick={() => go("agents")}>Choose what agents may do</button>
        {/snippet}
      </Empty>
    {/if}
  {/snippet}
</Loaded>

<style>
  .keys {
    display: flex;
    align-items: center;
    gap: 4px;
  }
</style>
