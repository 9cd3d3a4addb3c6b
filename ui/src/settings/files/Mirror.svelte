<script lang="ts">
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import { call } from "../../lib/api.ts";
  import type { MirrorStatus } from "../../lib/bindings.ts";
  import ConfirmDialog from "../../lib/components/ConfirmDialog.svelte";
  import Loaded from "../../lib/components/Loaded.svelte";
  import Notice from "../../lib/components/Notice.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { live } from "../../lib/live.svelte.ts";
  import { explain } from "../../lib/refusals/explain.ts";
  import IconRow from "../IconRow.svelte";
  import Section from "../Section.svelte";
  import { t } from "./messages.ts";
  import MirrorDialog from "./MirrorDialog.svelte";
  import Questions from "./Questions.svelte";

  const status = live(() => call("mirror_status", {}));

  function turnOff() {
    openDialog(ConfirmDialog, {
      title: t("turnOffTitle"),
      consequence: t("turnOffConsequence"),
      note: t("turnOffNote"),
      action: { label: t("turnOff"), run: async () => void (await call("disable_mirror", {})) },
    });
  }
</script>

<Section title={t("mirror")} description={t("mirrorMeaning")}>
  <Loaded from={status}>
    {#snippet children(mirror: MirrorStatus | null)}
      <ul class="card divided">
        {#if mirror}
          {const isWell = $derived(!mirror.paused && mirror.problems.length === 0)}
          <IconRow
            icon={FolderOpen}
            name={t("mirrorFolder")}
            state={t(mirror.paused ? "paused" : isWell ? "on" : "needsAttention")}
            tone={isWell ? "good" : "warning"}
          >
            <p class="written"><bdi dir="ltr">{mirror.folder}</bdi></p>
            <p>
              {t("holds", { count: mirror.facts })}
              {t(mirror.applies_edits ? "editsApply" : "editsWait")}
              {#if mirror.leaves_out_private}{t("leavesOutPrivate")}{/if}
            </p>
            {#snippet actions()}
              <button class="button" onclick={() => openDialog(MirrorDialog, { present: mirror })}>
                {t("change")}
              </button>
              <button class="button" onclick={turnOff}>{t("turnOff")}</button>
            {/snippet}
          </IconRow>
        {:else}
          <IconRow icon={FolderOpen} name={t("mirrorFolder")} state={t("off")}>
            {t("mirrorOff")}
            {#snippet actions()}
              <button class="button" onclick={() => openDialog(MirrorDialog, {})}>{t("turnOn")}</button>
            {/snippet}
          </IconRow>
        {/if}
      </ul>
      {#if mirror}
        <Questions {mirror} />
        {#if mirror.problems.length > 0}
          <Notice tone="warning" title={t("notTakenIn")}>
            <ul class="stack">
              {#each mirror.problems as problem (problem.where)}
                <li>
                  <p class="muted small"><bdi dir="ltr">{problem.where}</bdi></p>
                  <p class="written">{explain(problem.why)}</p>
                </li>
              {/each}
            </ul>
          </Notice>
        {/if}
      {/if}
    {/snippet}
  </Loaded>
</Section>

<style>
  .stack {
    --gap: 4px;
    max-block-size: 160px;
    overflow-y: auto;
  }
</style>
