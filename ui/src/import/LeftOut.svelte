<script lang="ts">
  import type { ImportOutcome } from "../lib/bindings.ts";
  import { common } from "../lib/messages.ts";
  import { explain } from "../lib/refusals/explain.ts";
  import { t } from "./messages.ts";

  const PAGE = 100;

  let { outcome, isOpen }: { outcome: ImportOutcome; isOpen: boolean } = $props();
  let limit = $state(PAGE);
  const { skipped, more_skipped } = $derived(outcome);
</script>

{#if skipped.length > 0}
  <details open={isOpen}>
    <summary>{t("leftOut", { count: skipped.length + more_skipped })}</summary>
    <ul class="card divided" aria-label={t("leftOutList")}>
      {#each skipped.slice(0, limit) as { where, why }, index (index)}
        <li>
          <p class="written">{explain(why)}</p>
          <p class="written muted small">
            <bdi dir="ltr">{where.replace(/^pasted text/, t("pastedText"))}</bdi>
          </p>
        </li>
      {/each}
      {#if skipped.length > limit}
        <li>
          <button type="button" class="button" onclick={() => (limit += PAGE)}>{common("showMore")}</button>
        </li>
      {:else if more_skipped > 0}
        <li class="muted">{t("andMore", { count: more_skipped })}</li>
      {/if}
    </ul>
  </details>
{/if}
