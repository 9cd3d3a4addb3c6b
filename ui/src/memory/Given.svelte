<!-- @component A fact that a hook gave, or would, with the reason. Its child is an action on it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { GivenFact } from "../lib/bindings.ts";
  import { go } from "../lib/navigation.svelte.ts";
  import AskFirstMark from "./AskFirstMark.svelte";
  import { explainWhy } from "./why.ts";
  import Words from "./Words.svelte";

  let { given, children }: { given: GivenFact; children?: Snippet } = $props();
  const why = $derived(explainWhy(given.why));
</script>

<div class="given row">
  <div class="grow">
    <button onclick={() => go("memories", given.memory_id)}>
      <span class="fact" dir="auto"><Words fact={given.fact} /></span>
    </button>
    {#if why}
      <p class="why row muted small">
        {why.text}
        {#if why.code}<code dir="ltr">{why.code}</code>{/if}
        {#if given.asks}<AskFirstMark />{/if}
      </p>
    {/if}
  </div>
  {@render children?.()}
</div>

<style>
  .given {
    align-items: flex-start;
  }
  button {
    display: flex;
    align-items: center;
    min-block-size: 24px;
    border-radius: 3px;
  }
  button:hover {
    text-decoration: underline;
  }
  .fact {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .why {
    flex-wrap: wrap;
    gap: 2px 6px;
    overflow-wrap: anywhere;
  }
</style>
