<script lang="ts">
  import type { ImportReport } from "../lib/bindings.ts";
  import Notice from "../lib/components/Notice.svelte";
  import { count, number } from "../lib/format.ts";

  const PAGE = 100;

  let { report, isDone = false }: { report: ImportReport; isDone?: boolean } = $props();
  let limit = $state(PAGE);

  const title = $derived.by(() => {
    if (report.imported === 0) return "Nothing new to import";
    return isDone
      ? `Imported ${count(report.imported, "fact")}`
      : `Found ${count(report.imported, "new fact")}`;
  });
</script>

<Notice tone={isDone ? "success" : "info"} {title}>
  {#if report.imported === 0}
    Choose other files.
  {:else if isDone}
    Agents get nothing from this import until you approve it in Review.
  {:else}
    Nothing is added yet. What you import waits in Review.
  {/if}
  {#if report.duplicates > 0}Already known: {count(report.duplicates, "fact")}.{/if}
</Notice>
{#if report.skipped.length > 0}
  <details open={isDone || report.imported === 0}>
    <summary>{number(report.skipped.length)} left out</summary>
    <ul class="card divided" aria-label="Left out">
      {#each report.skipped.slice(0, limit) as { where, why }, index (index)}
        <li>
          <p class="written">{why}</p>
          <p class="written muted small"><bdi>{where}</bdi></p>
        </li>
      {/each}
      {#if report.skipped.length > limit}
        <li><button type="button" class="button" onclick={() => (limit += PAGE)}>Show more</button></li>
      {/if}
    </ul>
  </details>
{/if}

<style>
  summary {
    font-weight: 550;
  }
  ul {
    margin-block-start: 8px;
  }
  li {
    padding-block: 8px;
  }
</style>
