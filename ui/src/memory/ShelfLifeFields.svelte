<!-- @component Two cells of a form's grid: the kind of shelf life, and its time or its file. -->
<script lang="ts">
  import { choosePaths } from "../lib/api.ts";
  import Field from "../lib/components/Field.svelte";
  import Select from "../lib/components/Select.svelte";
  import { optionsOf, SHELF_LIVES, TIME_UNITS } from "../lib/labels.ts";
  import { common } from "../lib/messages.ts";
  import { t } from "./messages.ts";
  import type { ShelfLifeForm } from "./shelf-life.ts";

  let { form = $bindable(), isNew = false }: { form: ShelfLifeForm; isNew?: boolean } = $props();
  const kinds = $derived(
    optionsOf<string>(isNew ? { "": t("usualShelfLife"), ...SHELF_LIVES } : SHELF_LIVES),
  );

  async function chooseFile() {
    form.file = (await choosePaths("files"))[0] ?? form.file;
  }
</script>

<Field label={t("shelfLife")}>
  {#snippet children(control)}<Select {...control} options={kinds} bind:value={form.kind} />{/snippet}
</Field>
{#if form.kind === "ttl"}
  <Field label={t("howLong")}>
    {#snippet children(control)}
      <div class="time">
        <input {...control} class="input" inputmode="decimal" autocomplete="off" bind:value={form.amount} />
        <Select aria-label={t("timeUnit")} options={optionsOf(TIME_UNITS)} bind:value={form.unit} />
      </div>
    {/snippet}
  </Field>
{:else if form.kind === "on_change"}
  <Field label={t("watchedFile")} hint={t("watchedFileHint")}>
    {#snippet children(control)}
      <div class="row">
        <input
          {...control}
          class="input"
          dir="ltr"
          placeholder="package.json#L5-L9"
          spellcheck="false"
          bind:value={form.file}
        />
        <button type="button" class="button" onclick={chooseFile}>{common("choose")}</button>
      </div>
    {/snippet}
  </Field>
{/if}

<style>
  .time {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 6px;
  }
</style>
