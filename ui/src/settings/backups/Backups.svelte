<script lang="ts">
  import Archive from "@lucide/svelte/icons/archive";
  import CalendarClock from "@lucide/svelte/icons/calendar-clock";
  import { call } from "../../lib/api.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import Refused from "../../lib/components/Refused.svelte";
  import { openDialog } from "../../lib/dialogs.ts";
  import { moment } from "../../lib/format.ts";
  import { live } from "../../lib/live.svelte.ts";
  import IconRow from "../IconRow.svelte";
  import Section from "../Section.svelte";
  import BackupDialog from "./BackupDialog.svelte";
  import { t } from "./messages.ts";
  import RestoreDialog from "./RestoreDialog.svelte";

  const SHOWN_AT_FIRST = 3;

  const automatic = live(() => call("automatic_backups", {}));
  const backups = $derived(automatic.value?.backups ?? []);
  const lacksRoom = $derived(automatic.value?.lacks_room);
  const status = $derived(
    lacksRoom ? t("paused") : automatic.value && !backups[0] ? t("noneYet") : undefined,
  );
  let limit = $state(SHOWN_AT_FIRST);
</script>

{#snippet list()}
  <Refused refusal={automatic.refusal} />
  {#if lacksRoom}<Notice tone="warning">{t("lacksRoom")}</Notice>{/if}
  {#each backups.slice(0, limit) as { path, made_at, before_upgrade } (path)}
    <div class="row">
      <span>{moment(made_at)}</span>
      <span class="grow muted small">{before_upgrade ? t("beforeUpgrade") : ""}</span>
      <button
        class="button compact"
        aria-label={t("restoreThat", { time: moment(made_at) })}
        onclick={() => openDialog(RestoreDialog, { automatic: path })}
      >
        {t("restore")}
      </button>
    </div>
  {/each}
  {#if backups.length > limit}
    <div class="row">
      <button class="button compact quiet" onclick={() => (limit = Infinity)}>
        {t("showOlder", { count: backups.length - limit })}
      </button>
    </div>
  {/if}
{/snippet}

<Section title={t("backups")}>
  <ul class="card divided">
    <IconRow
      icon={CalendarClock}
      name={t("daily")}
      state={status}
      tone={lacksRoom ? "warning" : "idle"}
      below={backups.length > 0 || lacksRoom || automatic.refusal ? list : undefined}
    >
      {t("dailyMeaning")}
    </IconRow>
    <IconRow icon={Archive} name={t("ownFile")}>
      {t("ownFileMeaning")}
      {#snippet actions()}
        <button class="button" onclick={() => openDialog(RestoreDialog, {})}>{t("restore")}</button>
        <button class="button" onclick={() => openDialog(BackupDialog, {})}>{t("backUp")}</button>
      {/snippet}
    </IconRow>
  </ul>
</Section>
