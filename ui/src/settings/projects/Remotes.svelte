<!-- @component What a repository was, and what it is. -->
<script lang="ts">
  import type { ProjectQuestion } from "../../lib/bindings.ts";
  import { t } from "./messages.ts";

  let { question }: { question: ProjectQuestion } = $props();
  const shown = (id: string) => (/^(git|folder):/.test(id) ? t("noRemote") : id);
</script>

<dl class="small">
  <dt class="muted">{t("was")}</dt>
  <dd class="written"><bdi>{shown(question.from)}</bdi></dd>
  <dt class="muted">{t("is")}</dt>
  <dd class="written"><bdi>{shown(question.to)}</bdi></dd>
  {#each question.folders.slice(0, 1) as folder (folder)}
    <dt class="muted">{t("folder")}</dt>
    <dd class="written"><bdi dir="ltr">{folder}</bdi></dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 2px 12px;
    margin: 0;
  }
  dd {
    margin: 0;
    overflow-wrap: anywhere;
  }
</style>
