<script lang="ts">
  import Field from "./Field.svelte";

  interface Props {
    label: string;
    value: string;
    hint?: string;
    placeholder?: string;
    /** With it, the field takes several lines. */
    rows?: number;
    /** Whether a dialog opens with the cursor here. */
    first?: boolean;
  }

  let { label, value = $bindable(), hint, placeholder, rows, first }: Props = $props();
  const shared = $derived({ class: "input", dir: "auto" as const, placeholder, "data-autofocus": first });
</script>

<Field {label} {hint}>
  {#snippet children(control)}
    {#if rows}
      <textarea {...control} {...shared} {rows} bind:value></textarea>
    {:else}
      <input {...control} {...shared} autocomplete="off" spellcheck="false" bind:value />
    {/if}
  {/snippet}
</Field>
