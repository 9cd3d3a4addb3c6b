<script lang="ts" generics="Value">
  import type { Snippet } from "svelte";
  import { type Live, reloadAll } from "../live.svelte.ts";
  import Notice from "./Notice.svelte";

  let { from, children }: { from: Live<Value>; children: Snippet<[Value]> } = $props();
</script>

{#if from.refusal}
  <div class="problem">
    <Notice tone="danger">
      <div class="row">
        <p class="written grow">{from.refusal.message}</p>
        <button class="button compact" onclick={reloadAll}>Try again</button>
      </div>
    </Notice>
  </div>
{/if}
{#if from.value !== undefined}
  {@render children(from.value)}
{:else if !from.refusal}
  <p class="loading muted" role="status">Loading. This should take only a moment.</p>
{/if}

<style>
  .problem {
    padding: 12px;
  }
  /* Most loads end before this shows, so nothing flashes. */
  .loading {
    margin: auto;
    padding: 24px;
    animation: appear 0s 400ms backwards;
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
