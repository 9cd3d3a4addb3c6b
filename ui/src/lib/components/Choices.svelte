<!-- @component Radio buttons for options that each need a line of explanation. -->
<script lang="ts" generics="Value extends string">
  import { optionsOf } from "../labels.ts";

  interface Props {
    label: string;
    value: Value | undefined;
    labels: Record<Value, string>;
    meanings: Record<Value, string>;
  }

  let { label, value = $bindable(), labels, meanings }: Props = $props();
  const name = $props.id();
</script>

<div class="card divided" role="radiogroup" aria-label={label}>
  {#each optionsOf(labels) as option (option.value)}
    <label class="choice">
      <input
        type="radio"
        {name}
        value={option.value}
        aria-labelledby="{name}-{option.value}"
        aria-describedby="{name}-{option.value}-meaning"
        data-autofocus={option.value === value || undefined}
        bind:group={value}
      />
      <span class="grow">
        <strong id="{name}-{option.value}">{option.label}</strong>
        <span id="{name}-{option.value}-meaning" class="muted small">{meanings[option.value]}</span>
      </span>
    </label>
  {/each}
</div>

<style>
  .card {
    flex: none;
    overflow: hidden;
  }
  label:hover {
    background: var(--hover);
  }
  label:has(:checked) {
    background: var(--accent-wash);
  }
  strong {
    display: block;
    font-weight: 550;
  }
  input {
    flex: none;
    inline-size: 16px;
    block-size: 16px;
    border: 1px solid var(--muted);
    border-radius: 50%;
    appearance: none;
  }
  input:checked {
    border: 5px solid var(--brand);
    background: var(--on-brand);
  }
</style>
