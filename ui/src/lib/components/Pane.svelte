<!-- @component One item's actions, which stay put, over its details, which scroll. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Refusal } from "../bindings.ts";
  import Refused from "./Refused.svelte";

  interface Props {
    /** Another item begins at the top again. */
    item: string;
    refusal?: Refusal;
    actions: Snippet;
    children: Snippet;
  }

  let { item, refusal, actions, children }: Props = $props();
</script>

<div class="bar">{@render actions()}</div>
{#if refusal}<div class="refusal"><Refused {refusal} /></div>{/if}
{#key item}<div class="scroller">
    <div class="content stack">{@render children()}</div>
  </div>{/key}

<style>
  .bar {
    flex-wrap: wrap;
    gap: 6px;
    min-block-size: 47px;
    padding: 8px 20px;
  }
  .refusal {
    padding: 12px 20px 0;
  }
  .scroller {
    position: relative;
    overflow-y: auto;
  }
  .content {
    --gap: 18px;
    max-inline-size: 760px;
    padding: 20px 20px 32px;
  }
</style>
