<script lang="ts">
  import ShieldAlert from "@lucide/svelte/icons/shield-alert";
  import type { Risk } from "../lib/bindings.ts";
  import { RISKS } from "./risks.ts";

  let { risks }: { risks: Risk[] } = $props();
</script>

<span class="row small">
  <ShieldAlert size={13} />
  <span class="truncate">{risks.map((risk) => RISKS[risk]).join(" · ")}</span>
</span>

<style>
  .row {
    gap: 5px;
    color: var(--danger);
    font-weight: 550;
  }
  .row :global(svg) {
    flex: none;
  }
</style>
