<script lang="ts">
  import ShieldAlert from "@lucide/svelte/icons/shield-alert";
  import type { Refusal } from "../lib/bindings.ts";
  import Empty from "../lib/components/Empty.svelte";
  import { reloadAll } from "../lib/live.svelte.ts";

  let { refusal }: { refusal: Refusal } = $props();
</script>

<main>
  <Empty icon={ShieldAlert} title="Your vault cannot be opened">
    <p class="code-block" role="alert">{refusal.message}</p>
    <p>Until it opens, agents get no memories. Put right what is named above, then try again.</p>
    {#snippet actions()}
      <button class="button primary" onclick={reloadAll}>Try again</button>
    {/snippet}
  </Empty>
</main>

<style>
  main {
    display: flex;
    flex: 1;
    background: var(--surface);
  }
  .code-block {
    margin-block-start: 8px;
    color: var(--text);
    text-align: start;
  }
</style>
