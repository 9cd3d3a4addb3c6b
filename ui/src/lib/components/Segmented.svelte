<script lang="ts" generics="Value extends string">
  import type { Option } from "../labels.ts";

  interface Props {
    label: string;
    value: Value;
    options: Option<Value>[];
    onchange: (value: Value) => Promise<void> | void;
  }

  let { label, value, options, onchange }: Props = $props();
  const name = $props.id();
  let shown = $derived(value);

  /** Shows the choice at once, and goes back if it was not taken. */
  async function choose(choice: Value) {
    shown = choice;
    await onchange(choice);
    shown = value;
  }
</script>

<div class="segmented" role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label class={{ chosen: shown === option.value }}>
      <input type="radio" {name} checked={shown === option.value} onchange={() => choose(option.value)} />
      {option.label}
    </label>
  {/each}
</div>

<style>
  .segmented {
    display: inline-flex;
    flex: none;
    gap: 2px;
    padding: 2px;
    border-radius: 8px;
    background: var(--hover);
    box-shadow: inset 0 0 0 1px var(--line);
  }
  label {
    position: relative;
    flex: 1 0 auto;
    padding: 3px 10px;
    border-radius: var(--radius);
    color: var(--muted);
    font-weight: 500;
    text-align: center;
    white-space: nowrap;
  }
  label:hover {
    color: var(--text);
  }
  label.chosen {
    background: var(--brand);
    box-shadow: var(--shadow-small);
    color: var(--on-brand);
  }
  input[type="radio"] {
    position: absolute;
    inset: 0;
    inline-size: 100%;
    block-size: 100%;
    border-radius: inherit;
    appearance: none;
  }
</style>
