<script lang="ts">
  import type { ServiceStatus } from "../../lib/bindings.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { explain } from "../../lib/refusals/explain.ts";
  import ServiceProblems from "../ServiceProblems.svelte";
  import { askToReset } from "./confirmations.ts";
  import { t } from "./messages.ts";
  import RenameDialog from "./RenameDialog.svelte";

  let { status, name }: { status: ServiceStatus; name: string } = $props();
</script>

{#if !status.running || status.problems.length > 0 || status.removed || status.copied}
  <div class="stack" role="group" aria-label={t("notices")}>
    {#if status.removed}
      <Notice tone="danger" title={t("wasRemoved")}>
        <p class="written">{explain(status.removed)}</p>
        <button class="button" onclick={askToReset}>{t("resetThis")}</button>
      </Notice>
    {/if}
    {#if status.copied}
      <Notice tone="info" title={t("wasCopied")}>
        <p class="written">{t("copiedMeaning", status.copied)}</p>
        <button class="button" onclick={() => openDialog(RenameDialog, { name })}>{t("renameThis")}</button>
      </Notice>
    {/if}
    <ServiceProblems {status} />
  </div>
{/if}

<style>
  button {
    margin-block: 10px 3px;
  }
</style>
