<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../../lib/api.ts";
  import type { ProjectId } from "../../lib/bindings.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import Notice from "../../lib/components/Notice.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { live } from "../../lib/live.svelte.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { announce } from "../../lib/toast.svelte.ts";
  import PathField from "../PathField.svelte";
  import { t } from "./messages.ts";
  import { inChosenFolder } from "./paths.ts";

  interface Props extends Closable {
    project: ProjectId | null;
    name: string;
    usual: string;
  }

  let { project, name, usual, onclose }: Props = $props();
  let path = $state(untrack(() => usual));
  const task = new Task();

  /** A path that is refused has no preview. Writing to it says why. */
  const previewed = live(
    async (typed: string) => ({
      typed,
      preview: await call("preview_rules", { path: typed, project_id: project }).catch(() => undefined),
    }),
    () => path.trim(),
  );
  const isShown = $derived(previewed.value?.typed === path.trim());
  const preview = $derived(previewed.value?.preview);

  async function run() {
    const written = await call("write_rules", { path: path.trim(), project_id: project });
    announce(t("blockWritten", { count: written.facts }));
    onclose();
  }
</script>

<Dialog
  title={t("ruleFileFor", { name })}
  {task}
  action={{ label: t("keepUpToDate"), run, disabled: !path.trim() || !isShown }}
  wide
  {onclose}
>
  <p>{t("blockMeaning")}</p>
  <PathField
    label={t("file")}
    hint={t(project === null ? "personalFileHint" : "projectFileHint")}
    placeholder={project === null ? "~/.claude/CLAUDE.md" : "~/code/app/AGENTS.md"}
    choose={() => inChosenFolder(path, project === null ? "CLAUDE.md" : "AGENTS.md")}
    {task}
    bind:path
  />
  {#if preview}
    {#if project === null && preview.is_shared}
      <Notice tone="info">{t(preview.project_id === null ? "inDotfiles" : "inAProject")}</Notice>
    {/if}
    <p role="status">{t("wouldWrite", { count: preview.facts.length })}</p>
    {#if preview.facts.length > 0}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
      <ul
        class="card divided fact-list"
        tabindex="0"
        aria-label={t("wouldWrite", { count: preview.facts.length })}
      >
        {#each preview.facts as fact, index (index)}<li class="written" dir="auto">{fact}</li>{/each}
      </ul>
    {/if}
  {/if}
</Dialog>
