<!-- @component What an action will erase or change, listed before the owner agrees to it. -->
<script lang="ts">
  import type { Affected } from "../dialogs.ts";
  import { common } from "../messages.ts";

  const STEP = 100;

  let { label, items, total }: Affected = $props();
  const id = $props.id();
  let limit = $state(STEP);
  const shown = $derived(items.slice(0, limit));
  const more = $derived((total ?? items.length) - shown.length);
</script>

{#if items.length > 0}
  <div class="affected">
    <p {id} class="label small">{label}</p>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <ul class="card divided" aria-labelledby={id} tabindex="0">
      {#each shown as { text, note }, index (index)}
        <li>
          <p class="written" dir="auto">{text}</p>
          {#if note}<p class="muted small">{note}</p>{/if}
        </li>
      {/each}
      {#if more > 0}
        <li class="row">
          <span class="muted grow">{common("andMore", { count: more })}</span>
          {#if items.length > limit}
            <button type="button" class="button compact" onclick={() => (limit += STEP)}>
              {common("showMore")}
            </button>
          {/if}
        </li>
      {/if}
    </ul>
  </div>
{/if}

<style>
  .affected {
    flex: none;
  }
  .label {
    margin-block-end: 4px;
    font-weight: 550;
  }
  ul {
    max-block-size: 200px;
    overflow-y: auto;
    background: var(--sunken);
  }
  ul > li {
    padding: 7px 12px;
  }
</style>
