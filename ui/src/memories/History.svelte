<script lang="ts">
  import type { MemoryRecord } from "../lib/bindings.ts";
  import Time from "../lib/components/Time.svelte";
  import { ACTIONS } from "../lib/labels.ts";
  import { actorName } from "../memory/describe.ts";

  /** A revision's words are shown only where they differ from `fact`. */
  let { revisions, fact }: { revisions: MemoryRecord[]; fact: string } = $props();
</script>

<section aria-label="History">
  <h2 class="small">History</h2>
  <ol>
    {#each revisions as revision (revision.record_id)}
      <li>
        <div class="row">
          <span class="grow">
            {ACTIONS[revision.action]}
            <span class="muted">
              by <bdi>{actorName(revision.changed_by, "you")}</bdi> on <bdi>{revision.changed_on}</bdi>
            </span>
          </span>
          <span class="muted small"><Time at={revision.changed_at} /></span>
        </div>
        {#if revision.fact !== fact}<p class="written muted" dir="auto">{revision.fact}</p>{/if}
      </li>
    {/each}
  </ol>
</section>

<style>
  h2 {
    margin-block-end: 8px;
  }
  li {
    position: relative;
    padding-block-end: 10px;
    padding-inline-start: 18px;
  }
  li::before,
  li:not(:last-child)::after {
    content: "";
    position: absolute;
    background: var(--line-strong);
  }
  li::before {
    inset-block-start: 6px;
    inset-inline-start: 0;
    inline-size: 7px;
    block-size: 7px;
    border-radius: 50%;
  }
  li:first-child::before {
    background: var(--accent);
  }
  li::after {
    inset-block: 17px -2px;
    inset-inline-start: 3px;
    inline-size: 1px;
  }
  .row {
    align-items: baseline;
  }
  p {
    margin-block-start: 4px;
    padding: 6px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
