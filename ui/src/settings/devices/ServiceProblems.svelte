<script lang="ts">
  import type { ServiceStatus } from "../../lib/bindings.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import { PROBLEMS } from "../../lib/labels.ts";

  let { status }: { status: ServiceStatus } = $props();
</script>

{#if !status.running || status.problems.length > 0}
  <div class="stack">
    {#if !status.running}
      <Notice tone="warning" title="Sync and notifications are not running">
        Vouchsafe keeps trying to start them. If this lasts, restart it. Memories keep working here.
      </Notice>
    {/if}
    {#each status.problems as { kind, message } (kind)}
      <Notice tone="warning" title={PROBLEMS[kind]}>{message}</Notice>
    {/each}
  </div>
{/if}
