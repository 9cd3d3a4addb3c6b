<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    description?: string;
    actions?: Snippet;
    children: Snippet;
  }

  let { title, description, actions, children }: Props = $props();
</script>

<section class="stack" aria-label={title}>
  <div class="row">
    <div class="grow">
      <h2>{title}</h2>
      {#if description}<p class="muted">{description}</p>{/if}
    </div>
    {@render actions?.()}
  </div>
  {@render children()}
</section>

<style>
  h2 {
    font-size: 14px;
  }
  .grow {
    padding-inline-end: 16px;
  }
</style>
