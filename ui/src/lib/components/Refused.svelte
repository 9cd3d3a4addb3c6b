<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Refusal } from "../bindings.ts";
  import { explain } from "../refusals/explain.ts";
  import { HEADLINES } from "../refusals/headlines.ts";
  import Notice from "./Notice.svelte";

  let { refusal, actions }: { refusal: Refusal | undefined; actions?: Snippet } = $props();
</script>

{#if refusal}
  <Notice tone="danger" title={HEADLINES[refusal.error_code]} {actions}>
    <p class="written">{explain(refusal)}</p>
  </Notice>
{/if}
