<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../lib/api.ts";
  import type { Freshness, MemoryRecord } from "../lib/bindings.ts";
  import AffectedList from "../lib/components/AffectedList.svelte";
  import Dialog from "../lib/components/Dialog.svelte";
  import Field from "../lib/components/Field.svelte";
  import Keys from "../lib/components/Keys.svelte";
  import ProjectField from "../lib/components/ProjectField.svelte";
  import Select from "../lib/components/Select.svelte";
  import TextField from "../lib/components/TextField.svelte";
  import type { Affected, Closable } from "../lib/dialogs.ts";
  import { isPressOf } from "../lib/keys.ts";
  import { optionsOf, SCOPE_MEANINGS, SCOPES, TYPES } from "../lib/labels.ts";
  import { live } from "../lib/live.svelte.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { save, settle } from "./decide.svelte.ts";
  import { shelfLife, targetOf } from "./describe.ts";
  import { draftOf, type Form, formFromEpisode, formOf, hasProject, isIncomplete } from "./form.ts";
  import { editor, PRIVACIES, t } from "./messages.ts";
  import { shelfLifeFormOf } from "./shelf-life.ts";
  import ShelfLifeFields from "./ShelfLifeFields.svelte";
  import { affectedBy } from "./side-effects.ts";
  import Suggestion from "./Suggestion.svelte";
  import TriggerFields from "./TriggerFields.svelte";

  const ACCEPT = "$mod+t";

  interface Props extends Closable {
    purpose: "add" | "edit" | "approve" | "correct";
    record?: MemoryRecord;
    /** The journal entry that a new memory starts from, and cites. */
    episode?: MemoryRecord;
    /** The project that a new memory starts in. */
    project?: string;
    onsaved?: (record: MemoryRecord) => void;
  }

  let { purpose, record, episode, project, onsaved, onclose }: Props = $props();
  const form = $state(
    untrack((): Form => {
      if (episode) return formFromEpisode(episode);
      return project ? { ...formOf(), scope: "PROJECT", project } : formOf(record);
    }),
  );
  const entered = $derived(JSON.stringify(form));
  const atFirst = untrack(() => entered);
  /** What the owner was told that saving would replace. It holds for the form as it was then. */
  let warned = $state.raw<{ entered: string; affected: Affected[] }>();
  const warning = $derived(warned?.entered === entered ? warned.affected : []);
  const privacies = $derived(
    optionsOf<string>(record ? PRIVACIES : { "": editor("matchType"), ...PRIVACIES }),
  );
  const types = $derived(optionsOf<string>(record ? TYPES : { "": editor("matchScope"), ...TYPES }));
  const task = new Task();

  const suggested = live(
    (fact) => call("suggested_shelf_life", { fact }),
    () => form.fact,
  );
  const suggestion = $derived(["", "manual"].includes(form.shelfLife.kind) ? suggested.value : undefined);
  const accept = (freshness: Freshness) => (form.shelfLife = shelfLifeFormOf(freshness));

  function onkeydown(event: KeyboardEvent) {
    if (!suggestion || !isPressOf(ACCEPT, event)) return;
    event.preventDefault();
    accept(suggestion);
  }

  async function run() {
    const draft = draftOf(form, record);
    const [asked, verify] = [entered, purpose !== "edit"];
    const target = record ? targetOf(record) : null;
    const affected = affectedBy(await call("effects_of_draft", { target, draft, verify }));
    if (affected.length > 0 && JSON.stringify(affected) !== JSON.stringify(warning)) {
      warned = { entered: asked, affected };
      return;
    }
    const done = editor(`${purpose}Done`);
    const saved = await (record
      ? settle(record, done, call("edit", { target: targetOf(record), draft, verify }))
      : episode
        ? save(done, call("promote_episode", { memory_id: episode.memory_id, draft }))
        : save(done, call("add", { draft })));
    onsaved?.(saved);
    onclose();
  }
</script>

<svelte:window {onkeydown} />

<Dialog
  title={editor(`${purpose}Title`)}
  {task}
  action={{
    label: editor(warning.length > 0 ? "saveAndReplace" : `${purpose}Action`),
    run,
    disabled: isIncomplete(form),
  }}
  wide
  isEdited={entered !== atFirst}
  {onclose}
>
  {#snippet remedy()}
    {#each warning as list (list.label)}<div role="alert"><AffectedList {...list} /></div>{/each}
  {/snippet}
  <TextField label={t("fact")} rows={3} placeholder={editor("factExample")} first bind:value={form.fact} />
  {#if suggestion}
    <Suggestion>
      <button type="button" class="button compact" onclick={() => accept(suggestion)}>
        {t("keepFor", { time: shelfLife(suggestion) })}
        <Keys keys={ACCEPT} />
      </button>
    </Suggestion>
  {/if}
  <div class="columns">
    <Field label={t("scope")} hint={SCOPE_MEANINGS[form.scope]}>
      {#snippet children(control)}
        <Select {...control} options={optionsOf(SCOPES)} bind:value={form.scope} />
      {/snippet}
    </Field>
    <Field label={t("type")}>
      {#snippet children(control)}<Select {...control} options={types} bind:value={form.type} />{/snippet}
    </Field>
    {#if hasProject(form.scope)}<ProjectField none={editor("chooseProject")} bind:value={form.project} />{/if}
    {#if form.scope === "WORKFLOW"}
      <TextField label={editor("workflow")} placeholder="release" bind:value={form.workflow} />
    {:else if form.scope === "TOOL_ENVIRONMENT"}
      <TextField label={editor("agent")} placeholder={editor("agentExample")} bind:value={form.agent} />
    {/if}
  </div>
  <div class="columns"><ShelfLifeFields isNew={!record} bind:form={form.shelfLife} /></div>
  <div class="columns">
    <TextField label={editor("topic")} placeholder={editor("topicExample")} bind:value={form.topic} />
    <TextField label={t("tags")} placeholder={editor("tagsExample")} bind:value={form.tags} />
  </div>
  <div class="columns">
    <TextField
      label={t("subject")}
      placeholder={editor("subjectExample")}
      hint={editor("subjectHint")}
      bind:value={form.subject}
    />
    <Field label={t("privacy")} hint={t("privateMeans")}>
      {#snippet children(control)}<Select
          {...control}
          options={privacies}
          bind:value={form.privacy}
        />{/snippet}
    </Field>
  </div>
  <TriggerFields fact={form.fact} bind:form={form.triggers} />
</Dialog>
