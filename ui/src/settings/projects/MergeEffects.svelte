<!-- @component What a merge would withhold and open. Nothing, if it would do neither. -->
<script lang="ts">
  import { agentName } from "../../lib/agents.ts";
  import type { MergePreview } from "../../lib/bindings.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import { listOf } from "../../lib/format.ts";
  import { t } from "./messages.ts";

  let { preview }: { preview: MergePreview } = $props();
  const { conflicts, widened } = $derived(preview);
</script>

{#if widened.length > 0}
  <Notice tone="warning" title={t("widens")}>
    {t("widensWhom", { agents: listOf(widened.map(agentName)) })}
  </Notice>
{/if}
{#if conflicts.length > 0}
  <Notice tone="warning" title={t("withholds", { count: conflicts.length })}>
    {t("withholdsWhy")}
    <ul>
      {#each conflicts as pair, index (index)}
        <li>
          {#each pair as fact, side (side)}<p class="written"><bdi>{fact}</bdi></p>{/each}
        </li>
      {/each}
    </ul>
  </Notice>
{/if}

<style>
  li {
    margin-block-start: 8px;
    padding-inline-start: 8px;
    border-inline-start: 2px solid var(--warning);
  }
</style>
