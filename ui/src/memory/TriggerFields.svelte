<!-- @component The editor's fields for what brings a fact up. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { call } from "../lib/api.ts";
  import Field from "../lib/components/Field.svelte";
  import TextField from "../lib/components/TextField.svelte";
  import { live } from "../lib/live.svelte.ts";
  import { isTied, linesOf, type TriggerForm } from "./form.ts";
  import { t } from "./why.ts";

  const TIES = [
    { kind: "commands", example: "make migrate", hint: "commandsHint", add: "addCommand" },
    { kind: "paths", example: "src/api/**", hint: "pathsHint", add: "addPath" },
  ] as const;
  const MAX_ROWS = 6;

  let { fact, form = $bindable() }: { fact: string; form: TriggerForm } = $props();
  const id = $props.id();
  const rowsFor = (text: string) => Math.min(Math.max(text.split("\n").length, 2), MAX_ROWS);

  const named = live(
    (fact) => call("suggested_applies_to", { fact }),
    () => fact,
  );
  const suggestions = $derived(
    TIES.flatMap(({ kind, add }) =>
      (named.value?.[kind] ?? [])
        .filter((entry) => !linesOf(form[kind]).includes(entry))
        .map((entry) => ({ kind, entry, label: t(add, { entry }) })),
    ),
  );

  function accept({ kind, entry }: (typeof suggestions)[number]) {
    form[kind] = [...linesOf(form[kind]), entry].join("\n");
    // The button goes, and the focus must not go with it.
    document.querySelector<HTMLElement>(`[data-tie="${id}-${kind}"]`)?.focus();
  }
</script>

<div class="heading">
  <h3>{t("whenItComes")}</h3>
  <p class="muted small">{t("tiedMeans")}</p>
</div>
<div class="columns">
  {#each TIES as { kind, example, hint } (kind)}
    <Field label={t(kind)} hint={t(hint)}>
      {#snippet children(control)}
        <textarea
          {...control}
          class="input"
          dir="ltr"
          spellcheck="false"
          data-tie="{id}-{kind}"
          placeholder={example}
          rows={rowsFor(form[kind])}
          bind:value={form[kind]}></textarea>
      {/snippet}
    </Field>
  {/each}
</div>
{#if suggestions.length > 0}
  <div class="suggestions row" role="group" aria-label={t("suggested")}>
    <span class="muted small">{t("suggested")}</span>
    {#each suggestions as one (one.label)}
      <button type="button" class="button compact" aria-label={one.label} onclick={() => accept(one)}>
        <Plus size={12} />
        <code class="truncate" dir="ltr">{one.entry}</code>
      </button>
    {/each}
  </div>
{/if}
<label class="choice">
  <input
    type="checkbox"
    aria-label={t("askFirst")}
    aria-describedby="{id}-ask"
    disabled={!isTied(form)}
    bind:checked={() => form.askFirst && isTied(form), (checked) => (form.askFirst = checked)}
  />
  <span>
    <span class={{ muted: !isTied(form) }}>{t("askFirst")}</span>
    <span id="{id}-ask" class="meaning muted small">{t("askFirstMeans")}</span>
  </span>
</label>
<TextField
  label={t("cues")}
  placeholder={t("cuesExample")}
  hint={t("cuesHint")}
  rows={rowsFor(form.cues)}
  bind:value={form.cues}
/>

<style>
  .heading {
    padding-block-start: 14px;
    border-block-start: 1px solid var(--line);
  }
  textarea {
    font: 12px/1.6 var(--mono);
  }
  .suggestions {
    flex-wrap: wrap;
    gap: 6px;
  }
  .suggestions .button {
    max-inline-size: 100%;
  }
  .meaning {
    display: block;
  }
</style>
