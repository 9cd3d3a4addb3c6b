<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import Select from "../lib/components/Select.svelte";
  import { shortcutOf } from "../lib/keys.ts";
  import { optionsOf, SCOPES, STATES, TYPES } from "../lib/labels.ts";
  import { knownProjects } from "../lib/overview.svelte.ts";
  import { type Filters, inProject } from "./filters.ts";

  /** `onstep` hears the arrow keys, so that results can be walked while typing. */
  let {
    filters = $bindable(),
    onstep,
  }: { filters: Filters; onstep: (event: KeyboardEvent, key: string) => void } = $props();
  let search: HTMLInputElement;

  const places = $derived([
    ...optionsOf({ "": "Any scope", ...SCOPES, PROJECT: "Any one project" }),
    ...knownProjects().map(({ project_id, name }) => ({ value: inProject(project_id), label: `In ${name}` })),
  ]);

  function focusSearch(event: KeyboardEvent) {
    if (shortcutOf(event) !== "/") return;
    event.preventDefault();
    search.focus();
    search.select();
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === "Escape") filters.query = "";
    if (event.key.startsWith("Arrow")) onstep(event, event.key.toLowerCase());
  }
</script>

<svelte:window onkeydown={focusSearch} />

<div class="bar" role="search">
  <div class="search">
    <span class="icon muted"><Search size={14} /></span>
    <input
      bind:this={search}
      class="input"
      dir="auto"
      aria-label="Search memories"
      aria-keyshortcuts="/"
      placeholder="Search memories"
      spellcheck="false"
      bind:value={filters.query}
      {onkeydown}
    />
    {#if !filters.query}<kbd class="muted" aria-hidden="true">/</kbd>{/if}
  </div>
  <Select
    aria-label="Filter by state"
    options={optionsOf({ "": "Any state", ...STATES })}
    bind:value={filters.state}
  />
  <Select aria-label="Filter by scope" options={places} bind:value={filters.where} />
  <Select
    aria-label="Filter by type"
    options={optionsOf({ "": "Any type", ...TYPES })}
    bind:value={filters.type}
  />
</div>

<style>
  .bar {
    display: grid;
    grid-template-columns: 1fr 120px 150px 120px;
    min-block-size: 47px;
  }
  .search {
    position: relative;
    display: flex;
    align-items: center;
  }
  input {
    padding-inline: 30px;
  }
  .icon {
    position: absolute;
    inset-inline-start: 10px;
    display: flex;
  }
  kbd {
    position: absolute;
    inset-inline-end: 7px;
  }
</style>
