<script lang="ts">
  import type { Refusal } from "../bindings.ts";
  import Notice from "./Notice.svelte";

  let { refusal }: { refusal: Refusal | undefined } = $props();
</script>

{#if refusal}
  <Notice tone="danger"><p class="written">{refusal.message}</p></Notice>
{/if}
