<script lang="ts">
  import ArrowDownUp from "@lucide/svelte/icons/arrow-down-up";
  import ExportDialog from "../../import/ExportDialog.svelte";
  import { importFiles } from "../../import/open.ts";
  import { openDialog } from "../../lib/dialogs.ts";
  import Backups from "../backups/Backups.svelte";
  import IconRow from "../IconRow.svelte";
  import Section from "../Section.svelte";
  import SettingsPage from "../SettingsPage.svelte";
  import { t } from "./messages.ts";
  import Mirror from "./Mirror.svelte";
  import RuleFiles from "./RuleFiles.svelte";
</script>

<SettingsPage title={t("files")}>
  <Mirror />
  <RuleFiles />
  <Section title={t("inAndOut")}>
    <ul class="card divided">
      <IconRow icon={ArrowDownUp} name={t("transfer")}>
        {t("transferMeaning")}
        {#snippet actions()}
          <button class="button" onclick={() => importFiles()}>{t("import")}</button>
          <button class="button" onclick={() => openDialog(ExportDialog, {})}>{t("export")}</button>
        {/snippet}
      </IconRow>
    </ul>
  </Section>
  <Backups />
</SettingsPage>
