<!-- @component How far long work in the vault has got. Quick work shows nothing. -->
<script lang="ts">
  import { locale } from "../i18n.svelte.ts";
  import { longWork, workLabel } from "../long-work.svelte.ts";

  const progress = $derived(longWork());
</script>

{#if progress}
  {const label = $derived(workLabel(progress.work))}
  <div class="long-work stack">
    <div class="row">
      <span class="grow" role="status">{label}</span>
      {#if progress.share !== null}
        <span class="muted">{progress.share.toLocaleString(locale.tag, { style: "percent" })}</span>
      {/if}
    </div>
    {#if progress.share !== null}<progress value={progress.share} aria-label={label}></progress>{/if}
  </div>
{/if}

<style>
  .stack {
    --gap: 6px;
    min-inline-size: 260px;
  }
</style>
