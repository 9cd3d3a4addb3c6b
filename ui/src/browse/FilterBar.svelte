<script lang="ts">
  import { agentName } from "../lib/agents.ts";
  import { call } from "../lib/api.ts";
  import Select from "../lib/components/Select.svelte";
  import { optionsOf, SCOPES, STATES, TYPES } from "../lib/labels.ts";
  import { live } from "../lib/live.svelte.ts";
  import { knownProjects } from "../lib/overview.svelte.ts";
  import { releaseKeys } from "../memory/release-keys.ts";
  import { type Filters, inProject } from "./filters.ts";
  import { SORTS, t } from "./messages.ts";

  let { filters = $bindable() }: { filters: Filters } = $props();
  const agents = live(() => call("agents", {}));

  const states = $derived.by(() => {
    const { current, ...others } = STATES;
    return optionsOf({ "": t("anyState"), current, expiring: t("expiring"), unused: t("unused"), ...others });
  });
  const places = $derived([
    ...optionsOf({ "": t("anyScope"), ...SCOPES, PROJECT: t("anyProject") }),
    ...knownProjects().map(({ project_id, name }) => ({
      value: inProject(project_id),
      label: t("inProject", { name }),
    })),
  ]);
  const authors = $derived.by(() => {
    const names = ["", filters.author, ...(agents.value ?? []).map((agent) => agent.agent_id)];
    return [...new Set(names)].map((name) => ({
      value: name,
      label: name ? t("byAgent", { name: agentName(name) }) : t("anyAuthor"),
    }));
  });
  const sorts = $derived.by(() => {
    const { newest, ...others } = SORTS;
    const isSearch = filters.query.trim() !== "";
    return optionsOf<string>(
      isSearch
        ? { "": t("bestMatch"), ...SORTS }
        : { [filters.sort === "newest" ? "newest" : ""]: newest, ...others },
    );
  });
</script>

<div class="bar" {@attach releaseKeys}>
  <Select aria-label={t("filterState")} options={states} bind:value={filters.state} />
  <Select aria-label={t("filterScope")} options={places} bind:value={filters.where} />
  <Select
    aria-label={t("filterType")}
    options={optionsOf({ "": t("anyType"), ...TYPES })}
    bind:value={filters.type}
  />
  <Select aria-label={t("filterAuthor")} options={authors} bind:value={filters.author} />
  <span></span>
  <Select aria-label={t("sort")} options={sorts} bind:value={filters.sort} />
</div>

<style>
  .bar {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 150px)) 1fr 160px;
    gap: 6px;
    min-block-size: 43px;
    font-size: 12px;
  }
  .bar :global(select) {
    min-block-size: 26px;
    padding-block: 2px;
  }
</style>
