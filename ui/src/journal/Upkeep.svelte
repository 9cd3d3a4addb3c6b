<!-- @component What becomes of episodes: how long they are kept, and what is learned from them. -->
<script lang="ts">
  import Hourglass from "@lucide/svelte/icons/hourglass";
  import Settings2 from "@lucide/svelte/icons/settings-2";
  import Sparkles from "@lucide/svelte/icons/sparkles";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import { call } from "../lib/api.ts";
  import { openDialog } from "../lib/dialogs.ts";
  import { duration, SECONDS_IN } from "../lib/format.ts";
  import { live } from "../lib/live.svelte.ts";
  import { common } from "../lib/messages.ts";
  import { announce, attempt } from "../lib/toast.svelte.ts";
  import LearnDialog from "./learn/LearnDialog.svelte";
  import { t as ofLearning } from "./learn/messages.ts";
  import { run } from "./learn/run.svelte.ts";
  import { t } from "./messages.ts";
  import ModelDialog from "./model/ModelDialog.svelte";
  import RetentionDialog from "./RetentionDialog.svelte";

  const retention = live(() => call("journal_retention", {}));
  const days = $derived(retention.value);
  const status = live(() => call("consolidation_status", {}));
  const hasFailed = $derived(Boolean(status.value?.problem));
  let isBusy = $state(false);

  const chooseModel = () => openDialog(ModelDialog, {});
  const learn = () => openDialog(LearnDialog, {});

  async function consolidate() {
    // That run sends something, and needs its Stop.
    if (status.value?.client) return learn();
    if (isBusy) return;
    isBusy = true;
    await attempt(async () => {
      const { summaries, proposed, held_back: later, problem } = await call("consolidate", {});
      const said = [summaries + proposed > 0 ? t("consolidated", { summaries, proposed }) : t("nothingNew")];
      if (later > 0) said.push(t("heldBack", { later }));
      if (problem) said.push(t("modelFailed"));
      announce(said.join(" "), problem ? { label: common("details"), run: chooseModel } : undefined);
    });
    isBusy = false;
  }
</script>

<button class="button compact" onclick={learn}>
  <Sparkles size={13} />
  {run.client ? common("working") : ofLearning("open")}
</button>
<button class="button compact" aria-disabled={isBusy} onclick={consolidate}>
  {isBusy ? common("working") : t("consolidate")}
</button>
<button class="button compact quiet" title={hasFailed ? t("modelFailed") : undefined} onclick={chooseModel}>
  {#if hasFailed}<TriangleAlert size={13} />{:else}<Settings2 size={13} />{/if}
  {t("learning")}
</button>
{#if days !== undefined}
  <button class="button compact quiet" onclick={() => openDialog(RetentionDialog, { days })}>
    <Hourglass size={13} />
    {days === null ? t("keptForEver") : t("keptFor", { time: duration(days * SECONDS_IN.day) })}
  </button>
{/if}
