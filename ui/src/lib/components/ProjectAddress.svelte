<!-- @component A typed project. One that is not known yet is asked about, since it may be a slip. -->
<script lang="ts">
  import { call } from "../api.ts";
  import type { ProjectId } from "../bindings.ts";
  import { translator } from "../i18n.svelte.ts";
  import { live } from "../live.svelte.ts";
  import Notice from "./Notice.svelte";
  import TextField from "./TextField.svelte";

  const t = translator({
    isNew: {
      en: "No project goes by this yet, so it would be a new, empty one.",
      ar: "لا مشروع بهذا الاسم بعد، فسيكون مشروعًا جديدًا فارغًا.",
      fa: "هنوز پروژه‌ای با این نام نیست، پس پروژه‌ای تازه و خالی خواهد بود.",
    },
    didYouMean: { en: "Did you mean:", ar: "هل تقصد:", fa: "منظورتان این بود:" },
  });

  interface Props {
    label: string;
    placeholder: string;
    value: string;
    /** Called when the owner takes a known project in its place. */
    onpick: (project: ProjectId) => void;
  }

  let { label, placeholder, value = $bindable(), onpick }: Props = $props();
  // Looking at a folder would make it a project, so that waits until it is saved.
  const match = live(
    async (text: string) =>
      /^([~./\\]|\w:[/\\]|$)/.test(text) ? undefined : call("match_project", { text }),
    () => value.trim(),
  );
  const shown = $derived(match.refusal ? undefined : match.value);
</script>

<TextField {label} {placeholder} bind:value />
{#if shown?.kind === "new"}
  <Notice tone={shown.similar.length > 0 ? "warning" : "info"}>
    {t("isNew")}
    {#if shown.similar.length > 0}
      <div class="row">
        {t("didYouMean")}
        {#each shown.similar as { project_id } (project_id)}
          <button type="button" class="button compact" onclick={() => onpick(project_id)}>
            <bdi>{project_id}</bdi>
          </button>
        {/each}
      </div>
    {/if}
  </Notice>
{/if}

<style>
  .row {
    flex-wrap: wrap;
    margin-block-start: 6px;
  }
</style>
