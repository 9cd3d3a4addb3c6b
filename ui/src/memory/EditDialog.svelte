<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../lib/api.ts";
  import type { MemoryRecord } from "../lib/bindings.ts";
  import Dialog from "../lib/components/Dialog.svelte";
  import Field from "../lib/components/Field.svelte";
  import ProjectField from "../lib/components/ProjectField.svelte";
  import Select from "../lib/components/Select.svelte";
  import TextField from "../lib/components/TextField.svelte";
  import type { Closable } from "../lib/dialogs.ts";
  import { optionsOf, SCOPE_MEANINGS, SCOPES, SHELF_LIVES, TIME_UNITS, TYPES } from "../lib/labels.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { announce } from "../lib/toast.svelte.ts";
  import { targetOf } from "./describe.ts";
  import { draftOf, formOf, hasProject } from "./form.ts";

  const PURPOSES = {
    add: {
      title: "Add a memory",
      label: "Add memory",
      done: "Added. Agents can now recall it.",
      verify: true,
    },
    edit: { title: "Edit memory", label: "Save", done: "Saved.", verify: false },
    approve: {
      title: "Edit, then approve",
      label: "Save and approve",
      done: "Saved and approved.",
      verify: true,
    },
    correct: { title: "Correct memory", label: "Save as Current", done: "Corrected.", verify: true },
  };

  interface Props extends Closable {
    purpose: keyof typeof PURPOSES;
    record?: MemoryRecord;
    onsaved?: (record: MemoryRecord) => void;
  }

  let { purpose, record, onsaved, onclose }: Props = $props();
  const { title, label, done, verify } = $derived(PURPOSES[purpose]);
  const form = $state(untrack(() => formOf(record)));
  const types = $derived(record ? optionsOf(TYPES) : optionsOf({ "": "Match the scope", ...TYPES }));
  const task = new Task();

  const isIncomplete = $derived(
    !form.fact.trim() ||
      (hasProject(form.scope) && !form.project.trim()) ||
      (form.scope === "WORKFLOW" && !form.workflow.trim()) ||
      (form.scope === "TOOL_ENVIRONMENT" && !form.agent.trim()),
  );

  async function run() {
    const draft = draftOf(form, record);
    const saved = await (record
      ? call("edit", { target: targetOf(record), draft, verify })
      : call("add", { draft }));
    announce(done);
    onsaved?.(saved);
    onclose();
  }
</script>

<Dialog {title} {task} action={{ label, run, disabled: isIncomplete }} wide {onclose}>
  <TextField
    label="Fact"
    rows={4}
    placeholder="One thing that your agents should remember"
    first
    bind:value={form.fact}
  />
  <div class="columns">
    <Field label="Scope" hint={SCOPE_MEANINGS[form.scope]}>
      {#snippet children(control)}
        <Select {...control} options={optionsOf(SCOPES)} bind:value={form.scope} />
      {/snippet}
    </Field>
    {#if hasProject(form.scope)}<ProjectField none="Choose a project" bind:value={form.project} />{/if}
    {#if form.scope === "WORKFLOW"}<TextField
        label="Workflow"
        placeholder="release"
        bind:value={form.workflow}
      />{/if}
    {#if form.scope === "TOOL_ENVIRONMENT"}
      <TextField label="Agent" placeholder="Its name in Settings > Agents" bind:value={form.agent} />
    {/if}
  </div>
  <div class="columns">
    <Field label="Type">
      {#snippet children(control)}<Select {...control} options={types} bind:value={form.type} />{/snippet}
    </Field>
    <Field label="Shelf life">
      {#snippet children(control)}
        <div class="shelf-life">
          <Select {...control} options={optionsOf(SHELF_LIVES)} bind:value={form.shelfLife} />
          {#if form.shelfLife === "ttl"}
            <input class="input" type="number" min="1" aria-label="How long" bind:value={form.amount} />
            <Select aria-label="Unit of time" options={optionsOf(TIME_UNITS)} bind:value={form.unit} />
          {/if}
        </div>
      {/snippet}
    </Field>
    <TextField label="Topic" placeholder="Optional: where it is filed" bind:value={form.topic} />
    <TextField label="Tags" placeholder="Optional, with commas between" bind:value={form.tags} />
  </div>
  <TextField
    label="Subject"
    placeholder="Optional, such as “package manager”"
    hint="The one thing that this fact settles. It replaces another fact of the same scope, type and subject."
    bind:value={form.subject}
  />
</Dialog>

<style>
  .columns {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 14px;
  }
  .shelf-life {
    display: grid;
    gap: 6px;
  }
  .shelf-life:has(input) {
    grid-template-columns: 1fr 62px 92px;
  }
</style>
