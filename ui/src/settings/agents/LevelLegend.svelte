<script lang="ts">
  import { LEVEL_MEANINGS, LEVELS, optionsOf } from "../../lib/labels.ts";
</script>

<dl class="small">
  {#each optionsOf(LEVELS) as { value, label } (value)}
    <div>
      <dt>{label}</dt>
      <dd class="muted">{LEVEL_MEANINGS[value]}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 16px;
    padding: 12px 15px;
    border-radius: var(--radius-large);
    background: var(--sunken);
  }
  dt {
    font-weight: 550;
  }
</style>
