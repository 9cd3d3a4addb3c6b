<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    hint?: string;
    /** Gets the attributes that tie a control to its label and hint. */
    children: Snippet<[{ id: string; "aria-describedby"?: string }]>;
  }

  let { label, hint, children }: Props = $props();
  const id = $props.id();
</script>

<div class="field">
  <label for={id}>{label}</label>
  {@render children({ id, "aria-describedby": hint && `${id}-hint` })}
  {#if hint}<p id="{id}-hint" class="muted small">{hint}</p>{/if}
</div>

<style>
  .field {
    display: flex;
    flex-direction: column;
    gap: 4px;
    min-inline-size: 0;
  }
  label {
    font-size: 12px;
    font-weight: 550;
  }
</style>
