<script lang="ts">
  import type { ServiceStatus } from "../../lib/bindings.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { PROBLEMS } from "../../lib/labels.ts";
  import Words from "../../memory/Words.svelte";
  import { askToReset } from "./confirmations.ts";
  import RenameDialog from "./RenameDialog.svelte";

  let { status, name }: { status: ServiceStatus; name: string } = $props();
</script>

{#if !status.running || status.problems.length > 0 || status.removed || status.copied}
  <div class="stack" role="group" aria-label="Notices">
    {#if status.removed}
      <Notice tone="danger">
        <p class="written"><Words fact={status.removed} /></p>
        <button class="button" onclick={askToReset}>Reset this laptop</button>
      </Notice>
    {/if}
    {#if status.copied}
      <Notice tone="info">
        <p class="written">{status.copied}</p>
        <button class="button" onclick={() => openDialog(RenameDialog, { name })}>Rename this laptop</button>
      </Notice>
    {/if}
    {#if !status.running}
      <Notice tone="warning" title="Sync and notifications are not running">
        Vouchsafe keeps trying to start them. If this lasts, restart it. Memories keep working here.
      </Notice>
    {/if}
    {#each status.problems as { kind, message } (message)}
      <Notice tone="warning" title={PROBLEMS[kind]}>{message}</Notice>
    {/each}
  </div>
{/if}

<style>
  button {
    margin-block: 10px 3px;
  }
</style>
