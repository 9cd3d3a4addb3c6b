<!-- @component The files that may be committed or shared, and that a fact enters once it is Current. -->
<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { MemoryId } from "../../lib/bindings.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import { live } from "../../lib/live.svelte.ts";
  import { t } from "./messages.ts";

  let { id }: { id: MemoryId } = $props();
  const found = live(
    async (memory_id: MemoryId) => ({ memory_id, paths: await call("shared_files", { memory_id }) }),
    () => id,
  );
  const paths = $derived(found.value?.memory_id === id ? found.value.paths : []);
</script>

{#if paths.length > 0}
  <Notice tone="info" title={t("entersSharedFiles", { count: paths.length })}>
    {#each paths as path (path)}
      <p class="written small"><bdi dir="ltr">{path}</bdi></p>
    {/each}
    <p>{t("keepItOut")}</p>
  </Notice>
{/if}
