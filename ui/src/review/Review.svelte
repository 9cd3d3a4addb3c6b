<script lang="ts">
  import CalendarCheck from "@lucide/svelte/icons/calendar-check";
  import CheckCheck from "@lucide/svelte/icons/check-check";
  import { tick } from "svelte";
  import { call } from "../lib/api.ts";
  import type { Grouping, Overview, Queue } from "../lib/bindings.ts";
  import { useCommands } from "../lib/commands.svelte.ts";
  import Empty from "../lib/components/Empty.svelte";
  import Loaded from "../lib/components/Loaded.svelte";
  import Segmented from "../lib/components/Segmented.svelte";
  import Select from "../lib/components/Select.svelte";
  import { number } from "../lib/format.ts";
  import { optionsOf } from "../lib/labels.ts";
  import { live, reloadAll } from "../lib/live.svelte.ts";
  import { go, place } from "../lib/navigation.svelte.ts";
  import { releaseKeys } from "../memory/release-keys.ts";
  import DeletedNotice from "../settings/files/DeletedNotice.svelte";
  import ProjectQuestions from "../settings/projects/ProjectQuestions.svelte";
  import Inbox from "./Inbox.svelte";
  import { GROUPINGS, t } from "./messages.ts";
  import { t as paired } from "./pair-messages.ts";
  import Pairs from "./Pairs.svelte";
  import { PAGE, undecided, type View } from "./queue.ts";

  let { overview }: { overview: Overview } = $props();
  let view: View = $derived(
    place.atPairs ? "pairs" : !place.memory && place.listing?.expiring ? "expiring" : "waiting",
  );
  let grouping: Grouping = $state("origin");
  let limit = $state(PAGE);

  let approval_rates: Queue["approval_rates"] | undefined;
  const loaded = live(
    async ({ view, ...request }: { view: View; grouping: Grouping; limit: number }) => {
      const expiring = view === "expiring";
      const queue = await call("review", { request: { ...request, expiring, approval_rates } });
      approval_rates = queue.approval_rates;
      return { view, ...queue };
    },
    () => ({ view, grouping, limit }),
  );
  const groups = $derived(undecided(loaded.value));
  const titleOf = (one: View) => (one === "pairs" ? paired("view") : t(one));
  const views = $derived(
    (["waiting", "pairs", "expiring"] as const)
      .filter((value) => value !== "pairs" || overview.pairs > 0 || view === "pairs")
      .map((value) => ({
        value,
        label: overview[value] > 0 ? `${titleOf(value)} (${number(overview[value])})` : titleOf(value),
      })),
  );
  const nextView = $derived(views[views.findIndex(({ value }) => value === view) + 1]?.value ?? "waiting");

  async function loadUpTo(count: number) {
    if (count <= limit) return;
    limit = count;
    await tick();
    await reloadAll();
  }

  useCommands(() => [{ label: titleOf(nextView), keys: "v", run: () => (view = nextView) }]);
</script>

<header class="bar" {@attach releaseKeys}>
  <h1>{t("title")}</h1>
  <Segmented
    label={t("view")}
    options={views}
    value={view}
    onchange={(choice: View) => void (view = choice)}
  />
  <span class="grow"></span>
  {#if view === "waiting" && overview.counts.candidate > 1}
    <Select aria-label={t("groupBy")} options={optionsOf(GROUPINGS)} bind:value={grouping} />
  {/if}
</header>
<DeletedNotice />
<ProjectQuestions />

{#if view === "pairs"}
  <Pairs />
{:else}
  <Loaded from={loaded}>
    {#snippet children(answer: { view: View })}
      {#key answer.view}
        <Inbox {groups} loaded={answer} {loadUpTo}>
          {#snippet empty()}
            {#if answer.view === "expiring"}
              <Empty icon={CalendarCheck} title={t("nothingExpiring")}>{t("nothingExpiringHelp")}</Empty>
            {:else if overview.waiting === 0}
              <Empty icon={CheckCheck} title={t("nothingWaiting")}>
                {t("nothingWaitingHelp")}
                {#snippet actions()}
                  {#if overview.expiring > 0}
                    <button class="button primary" onclick={() => (view = "expiring")}>
                      {t("getAhead")}
                    </button>
                  {/if}
                  <button class="button" onclick={() => go("agents")}>{t("chooseRights")}</button>
                {/snippet}
              </Empty>
            {/if}
          {/snippet}
        </Inbox>
      {/key}
    {/snippet}
  </Loaded>
{/if}

<style>
  h1 {
    margin-inline-end: 8px;
  }
</style>
