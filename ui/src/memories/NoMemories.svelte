<script lang="ts">
  import Library from "@lucide/svelte/icons/library";
  import SearchX from "@lucide/svelte/icons/search-x";
  import ImportDialog from "../import/ImportDialog.svelte";
  import type { Counts, Listing } from "../lib/bindings.ts";
  import Empty from "../lib/components/Empty.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import { go } from "../lib/navigation.svelte.ts";

  interface Props {
    listing: Listing;
    counts: Counts;
    onadd: () => void;
    onwiden: () => void;
    onreset: () => void;
  }

  let { listing, counts, onadd, onwiden, onreset }: Props = $props();
  const isNarrowed = $derived(Boolean(listing.scope ?? listing.project_id ?? listing.memory_type));
  const isSearch = $derived(
    isNarrowed || Boolean(listing.query) || (listing.state ?? "current") !== "current",
  );
</script>

{#if isSearch}
  <Empty icon={SearchX} title="No memory matches">
    Try other words, or fewer filters.
    {#snippet actions()}
      {#if isNarrowed || listing.state}<button class="button" onclick={onwiden}>Look everywhere</button>{/if}
      <button class="button" onclick={onreset}>Start over</button>
    {/snippet}
  </Empty>
{:else if counts.candidate + counts.stale + counts.conflict > 0}
  <Empty icon={Library} title="Nothing is Current yet">
    Facts are waiting for you. Agents can recall them once you approve or confirm them.
    {#snippet actions()}
      <button class="button primary" onclick={() => go("review")}>Go to Review</button>
    {/snippet}
  </Empty>
{:else}
  <Empty icon={Library} title="One memory for all your agents">
    Bring in a CLAUDE.md or AGENTS.md that you already have, or write a first fact. Agents recall only what
    has been verified.
    {#snippet actions()}
      <button class="button primary" onclick={() => openDialog(ImportDialog, {})}>Import a rule file</button>
      <button class="button" onclick={onadd}>Write a fact</button>
      <button class="button" onclick={() => go("agents")}>Connect an agent</button>
    {/snippet}
  </Empty>
{/if}
