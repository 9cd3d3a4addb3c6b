<script lang="ts">
  import Pulse from "@lucide/svelte/icons/activity";
  import Funnel from "@lucide/svelte/icons/funnel";
  import Trash2 from "@lucide/svelte/icons/trash-2";
  import { agentName } from "../lib/agents.ts";
  import { call } from "../lib/api.ts";
  import type { ActivityListing, ActivityRow, Page } from "../lib/bindings.ts";
  import { useCommands } from "../lib/commands.svelte.ts";
  import ConfirmDialog from "../lib/components/ConfirmDialog.svelte";
  import Empty from "../lib/components/Empty.svelte";
  import Loaded from "../lib/components/Loaded.svelte";
  import Segmented from "../lib/components/Segmented.svelte";
  import Select from "../lib/components/Select.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import { date, dayName } from "../lib/format.ts";
  import { holdScroll } from "../lib/hold-scroll.ts";
  import { optionsOf } from "../lib/labels.ts";
  import { live } from "../lib/live.svelte.ts";
  import { common } from "../lib/messages.ts";
  import { go, place } from "../lib/navigation.svelte.ts";
  import { announce } from "../lib/toast.svelte.ts";
  import Call from "./Call.svelte";
  import { t, VIEWS } from "./messages.ts";

  const PAGE = 100;

  let agent = $derived(place.agent ?? "");
  let view = $state<keyof typeof VIEWS>("all");
  /** Begins again at one page when a filter changes. */
  let listing = $derived<ActivityListing & { limit: number }>({
    agent_id: agent || undefined,
    category: view === "all" ? undefined : view,
    limit: PAGE,
  });

  const log = live(
    (listing) => call("activity", { listing }),
    () => listing,
  );
  const agents = live(() => call("agents", {}));
  const names = $derived([
    agent,
    ...[...(agents.value ?? []), ...(log.value?.items ?? [])].map((row) => row.agent_id),
  ]);
  const agentOptions = $derived(
    [...new Set(["", ...names])]
      .toSorted()
      .map((value) => ({ value, label: agentName(value) || t("anyAgent") })),
  );
  const isFiltered = $derived(agent !== "" || view !== "all");

  function showAll() {
    agent = "";
    view = "all";
  }

  function askToClear() {
    async function run() {
      await call("clear_activity", {});
      showAll();
      announce(t("cleared"));
    }
    openDialog(ConfirmDialog, {
      title: t("askClear"),
      consequence: t("clearMeaning"),
      note: t("clearNote"),
      action: { label: t("clear"), run, danger: true },
    });
  }

  useCommands(() => [{ label: t("clear"), icon: Trash2, run: askToClear }]);
</script>

<header class="bar">
  <h1>{t("activity")}</h1>
  <span class="muted grow">{t("local")}</span>
  {#if isFiltered || log.value?.items.length}
    <button class="button" onclick={askToClear}><Trash2 size={14} /> {t("clear")}</button>
  {/if}
</header>
{#if isFiltered || log.value?.items.length}
  <div class="filters bar">
    <Segmented
      label={t("byKind")}
      options={optionsOf(VIEWS)}
      value={view}
      onchange={(choice: typeof view) => void (view = choice)}
    />
    <div class="agents"><Select aria-label={t("byAgent")} options={agentOptions} bind:value={agent} /></div>
  </div>
{/if}

<Loaded from={log}>
  {#snippet children({ items, more }: Page<ActivityRow>)}
    {#if items.length > 0}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (The arrow keys must be able to scroll it.) -->
      <section aria-label={t("calls")} tabindex="0" {@attach holdScroll}>
        <ul>
          {#each items as row, index (row.id)}
            {const newer = $derived(items[index - 1])}
            <li>
              {#if !newer || date(newer.at) !== date(row.at)}<h2 class="small">{dayName(row.at)}</h2>{/if}
              <Call {row} />
            </li>
          {/each}
        </ul>
        {#if more}
          <p>
            <button class="button" onclick={() => (listing = { ...listing, limit: listing.limit + PAGE })}>
              {common("showMore")}
            </button>
          </p>
        {/if}
      </section>
    {:else if isFiltered}
      <Empty icon={Funnel} title={t("noMatch")}>
        {t("noMatchHelp")}
        {#snippet actions()}<button class="button" onclick={showAll}>{t("showAll")}</button>{/snippet}
      </Empty>
    {:else}
      <Empty icon={Pulse} title={t("emptyTitle")}>
        {t("emptyHelp")}
        {#snippet actions()}<button class="button" onclick={() => go("agents")}>
            {t("connect")}
          </button>{/snippet}
      </Empty>
    {/if}
  {/snippet}
</Loaded>

<style>
  .filters {
    min-block-size: 47px;
  }
  .agents {
    inline-size: 180px;
  }
  section {
    position: relative;
    flex: 1;
    overflow-y: auto;
    outline-offset: -2px;
  }
  h2 {
    padding: 6px 16px;
    border-block-end: 1px solid var(--line);
    background: var(--sunken);
  }
  h2::first-letter {
    text-transform: uppercase;
  }
  p {
    padding: 16px;
    text-align: center;
  }
</style>
