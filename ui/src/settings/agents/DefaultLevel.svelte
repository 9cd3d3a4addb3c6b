<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { Level } from "../../lib/bindings.ts";
  import Refused from "../../lib/components/Refused.svelte";
  import Segmented from "../../lib/components/Segmented.svelte";
  import { LEVELS } from "../../lib/labels.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import Section from "../Section.svelte";

  const CHOICES: Level[] = ["none", "read-only"];

  let { level }: { level: Level } = $props();
  const task = new Task();
</script>

<Section title="Agents you have not set" description="What a new agent may do until you choose for it.">
  {#snippet actions()}
    <Segmented
      label="Access for agents you have not set"
      options={CHOICES.map((value) => ({ value, label: LEVELS[value] }))}
      value={level}
      onchange={(level: Level) => task.run(() => call("set_default_level", { level }))}
    />
  {/snippet}
  <Refused refusal={task.refusal} />
</Section>
