<script lang="ts">
  import { common } from "../messages.ts";
  import { knownProjects } from "../overview.svelte.ts";
  import Field from "./Field.svelte";
  import ProjectAddress from "./ProjectAddress.svelte";
  import Select from "./Select.svelte";

  // No id begins with a space.
  const ANOTHER = " another";

  /** `none` names the empty choice. */
  let { value = $bindable(), none }: { value: string; none: string } = $props();
  let isTyped = $state(false);

  const options = $derived([
    { value: "", label: none },
    ...knownProjects().map((project) => ({ value: project.project_id, label: project.name })),
    { value: ANOTHER, label: common("anotherProject") },
  ]);

  function choose(choice: string) {
    isTyped = choice === ANOTHER;
    value = isTyped ? "" : choice;
  }
</script>

<Field label={common("project")}>
  {#snippet children(control)}
    <Select {...control} {options} bind:value={() => (isTyped ? ANOTHER : value), choose} />
  {/snippet}
</Field>
{#if isTyped}
  <ProjectAddress
    label={common("projectAddress")}
    placeholder="example.org/team/app"
    onpick={choose}
    bind:value
  />
{/if}
