<script lang="ts">
  import ShieldAlert from "@lucide/svelte/icons/shield-alert";
  import type { Refusal } from "../lib/bindings.ts";
  import { explain } from "../lib/refusals/explain.ts";
  import Empty from "../lib/components/Empty.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import { reloadAll } from "../lib/live.svelte.ts";
  import { common } from "../lib/messages.ts";
  import { t } from "./messages.ts";

  let { refusal }: { refusal: Refusal } = $props();

  async function openDoctor() {
    const { default: DoctorDialog } = await import("../settings/doctor/DoctorDialog.svelte");
    openDialog(DoctorDialog, {});
  }
</script>

<main>
  <Empty icon={ShieldAlert} title={t("cannotOpen")}>
    <p role="alert">{explain(refusal)}</p>
    <p>{t("putItRight")}</p>
    {#snippet actions()}
      <button class="button primary" onclick={reloadAll}>{common("tryAgain")}</button>
      <button class="button" onclick={openDoctor}>{t("runDoctor")}</button>
    {/snippet}
  </Empty>
</main>

<style>
  main {
    display: flex;
    flex: 1;
    background: var(--surface);
  }
</style>
