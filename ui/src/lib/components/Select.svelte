<script lang="ts" generics="Value extends string">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import type { HTMLSelectAttributes } from "svelte/elements";
  import type { Option } from "../labels.ts";

  type Props = Omit<HTMLSelectAttributes, "value"> & { value: Value; options: Option<Value>[] };

  let { value = $bindable(), options, ...attributes }: Props = $props();
</script>

<span class="select">
  <select class="input" {...attributes} bind:value>
    {#each options as option (option.value)}
      <option value={option.value}>{option.label}</option>
    {/each}
  </select>
  <span class="arrow muted"><ChevronDown size={14} /></span>
</span>

<style>
  .select {
    position: relative;
    display: flex;
    align-items: center;
    min-inline-size: 0;
  }
  select {
    padding-inline-end: 26px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .arrow {
    position: absolute;
    inset-inline-end: 8px;
    display: flex;
    pointer-events: none;
  }
</style>
