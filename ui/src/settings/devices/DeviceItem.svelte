<script lang="ts">
  import Laptop from "@lucide/svelte/icons/laptop";
  import type { Snippet } from "svelte";

  let { name, children, actions }: { name: string; children: Snippet; actions?: Snippet } = $props();
</script>

<li class="row">
  <span class="icon muted"><Laptop size={18} strokeWidth={1.75} /></span>
  <div class="grow">
    <h3 class="written"><bdi>{name}</bdi></h3>
    <div class="muted small">{@render children()}</div>
  </div>
  {@render actions?.()}
</li>

<style>
  li {
    gap: 12px;
  }
  .icon {
    display: flex;
    padding: 8px;
    border-radius: 8px;
    background: var(--hover);
  }
</style>
