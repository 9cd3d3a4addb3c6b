<script lang="ts">
  import { call } from "../lib/api.ts";
  import Time from "../lib/components/Time.svelte";
  import { live } from "../lib/live.svelte.ts";
  import { common } from "../lib/messages.ts";
  import { t as history } from "./history/messages.ts";
  import { t } from "./messages.ts";

  let { isBusy, onundo }: { isBusy: boolean; onundo: (id: number) => void } = $props();
  const imports = live(() => call("imports", {}));

  function nameOf(source: string) {
    if (source === "past conversations") return history("title");
    return source === "pasted text" ? t("pastedText") : source;
  }
</script>

{#if imports.value?.length}
  <details>
    <summary>{t("earlier")}</summary>
    <ul class="card divided" aria-label={t("earlier")}>
      {#each imports.value as { import_id, at, source, imported } (import_id)}
        {const name = $derived(nameOf(source))}
        <li class="row">
          <div class="grow">
            <p class="written"><bdi>{name}</bdi></p>
            <p class="muted small">
              {t("memories", { count: imported })} · <Time {at} />
            </p>
          </div>
          <button type="button" class="button compact" disabled={isBusy} onclick={() => onundo(import_id)}>
            {common("undo")}
          </button>
        </li>
      {/each}
    </ul>
  </details>
{/if}
