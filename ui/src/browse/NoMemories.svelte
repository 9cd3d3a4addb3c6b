<script lang="ts">
  import Library from "@lucide/svelte/icons/library";
  import SearchX from "@lucide/svelte/icons/search-x";
  import { importFiles } from "../import/open.ts";
  import type { Counts, Listing } from "../lib/bindings.ts";
  import Empty from "../lib/components/Empty.svelte";
  import { go } from "../lib/navigation.svelte.ts";
  import { t } from "./messages.ts";

  interface Props {
    listing: Listing;
    counts: Counts;
    onadd: () => void;
    onwiden: () => void;
    onreset: () => void;
  }

  let { listing, counts, onadd, onwiden, onreset }: Props = $props();
  const isNarrowed = $derived(
    Boolean(
      listing.scope ??
      listing.project_id ??
      listing.memory_type ??
      listing.author ??
      listing.expiring ??
      listing.unused,
    ),
  );
  const isSearch = $derived(
    isNarrowed || Boolean(listing.query) || (listing.state ?? "current") !== "current",
  );
</script>

{#if isSearch}
  <Empty icon={SearchX} title={t("noMatch")}>
    {t("noMatchHelp")}
    {#snippet actions()}
      {#if isNarrowed || listing.state}<button class="button" onclick={onwiden}>
          {t("lookEverywhere")}
        </button>{/if}
      <button class="button" onclick={onreset}>{t("startOver")}</button>
    {/snippet}
  </Empty>
{:else if counts.candidate + counts.stale + counts.conflict > 0}
  <Empty icon={Library} title={t("nothingCurrent")}>
    {t("nothingCurrentHelp")}
    {#snippet actions()}
      <button class="button primary" onclick={() => go("review")}>{t("goToReview")}</button>
    {/snippet}
  </Empty>
{:else}
  <Empty icon={Library} title={t("nothingYet")}>
    {t("nothingYetHelp")}
    {#snippet actions()}
      <button class="button primary" onclick={() => importFiles()}>{t("importRules")}</button>
      <button class="button" onclick={onadd}>{t("writeFact")}</button>
      <button class="button" onclick={() => go("agents")}>{t("connectAgent")}</button>
    {/snippet}
  </Empty>
{/if}
