<script lang="ts">
  import { knownProjects } from "../overview.svelte.ts";
  import Field from "./Field.svelte";
  import Select from "./Select.svelte";
  import TextField from "./TextField.svelte";

  // No id begins with a space.
  const ANOTHER = " another";

  /** `none` names the empty choice. */
  let { value = $bindable(), none }: { value: string; none: string } = $props();
  let isTyped = $state(false);

  const options = $derived([
    { value: "", label: none },
    ...knownProjects().map((project) => ({ value: project.project_id, label: project.name })),
    { value: ANOTHER, label: "Another project…" },
  ]);

  function choose(choice: string) {
    isTyped = choice === ANOTHER;
    value = isTyped ? "" : choice;
  }
</script>

<Field label="Project">
  {#snippet children(control)}
    <Select {...control} {options} bind:value={() => (isTyped ? ANOTHER : value), choose} />
  {/snippet}
</Field>
{#if isTyped}
  <TextField label="Project's folder or git remote" placeholder="example.org/team/app" bind:value />
{/if}
