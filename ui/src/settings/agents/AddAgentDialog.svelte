<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { Level } from "../../lib/bindings.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import Segmented from "../../lib/components/Segmented.svelte";
  import TextField from "../../lib/components/TextField.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { LEVEL_MEANINGS, LEVELS, optionsOf } from "../../lib/labels.ts";
  import { Task } from "../../lib/task.svelte.ts";

  let { onclose }: Closable = $props();
  let name = $state("");
  let level = $state<Level>("read-only");
  const task = new Task();

  async function run() {
    await call("grant", { change: { agent_id: name, level } });
    onclose();
  }
</script>

<Dialog title="Add an agent" {task} action={{ label: "Add agent", run, disabled: !name.trim() }} {onclose}>
  <TextField
    label="Name"
    placeholder="claude-code"
    hint="The name that the client gives itself, or the one after --agent-id in its settings."
    first
    bind:value={name}
  />
  <Segmented
    label="Access"
    options={optionsOf(LEVELS)}
    value={level}
    onchange={(choice: Level) => void (level = choice)}
  />
  <p class="muted small">{LEVEL_MEANINGS[level]}</p>
</Dialog>
