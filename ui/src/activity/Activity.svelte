<script lang="ts">
  import Pulse from "@lucide/svelte/icons/activity";
  import Funnel from "@lucide/svelte/icons/funnel";
  import MessagesSquare from "@lucide/svelte/icons/messages-square";
  import Trash2 from "@lucide/svelte/icons/trash-2";
  import { agentName } from "../lib/agents.ts";
  import { call } from "../lib/api.ts";
  import type { ActivityListing, ActivityRow, ConversationRow, Page } from "../lib/bindings.ts";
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
  import Conversation from "./Conversation.svelte";
  import { t, VIEWS } from "./messages.ts";

  const PAGE = 100;
  const CONVERSATIONS = 30;

  let agent = $derived(place.agent ?? "");
  let wanted = $derived({ agent_id: agent || null, limit: CONVERSATIONS });
  const conversations = live(
    (wanted) => call("conversations", wanted),
    () => wanted,
  );
  let chosen = $state<keyof typeof VIEWS>();
  const view = $derived(chosen ?? (conversations.value?.items.length === 0 ? "all" : "conversations"));
  /** Begins again at one page when a filter changes. */
  let listing = $derived<ActivityListing & { limit: number }>({
    agent_id: agent || undefined,
    category: view === "all" || view === "conversations" ? undefined : view,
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
  const isFiltered = $derived(agent !== "" || (chosen ?? "all") !== "all");

  function showAll() {
    agent = "";
    chosen = "all";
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
      onchange={(choice: typeof view) => void (chosen = choice)}
    />
    <div class="agents"><Select aria-label={t("byAgent")} options={agentOptions} bind:value={agent} /></div>
  </div>
{/if}

{#snippet day(at: string, newer?: string)}
  {#if !newer || date(newer) !== date(at)}<h2 class="small">{dayName(at)}</h2>{/if}
{/snippet}

{#snippet showMore(onclick: () => void)}
  <p><button class="button" {onclick}>{common("showMore")}</button></p>
{/snippet}

{#snippet conversationList({ items, more }: Page<ConversationRow>)}
  {#if items.length > 0}
    <section aria-label={VIEWS.conversations} {@attach holdScroll}>
      <ul>
        {#each items as row, index (row.id)}
          <li>
            {@render day(row.last_at, items[index - 1]?.last_at)}
            <Conversation {row} startsOpen={index === 0} />
          </li>
        {/each}
      </ul>
      {#if more}{@render showMore(() => (wanted = { ...wanted, limit: wanted.limit + CONVERSATIONS }))}{/if}
    </section>
  {:else}
    <Empty icon={MessagesSquare} title={t("noConversation")}>{t("noConversationHelp")}</Empty>
  {/if}
{/snippet}

{#snippet callList({ items, more }: Page<ActivityRow>)}
  {#if items.length > 0}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (The arrow keys must be able to scroll it.) -->
    <section aria-label={t("calls")} tabindex="0" {@attach holdScroll}>
      <ul>
        {#each items as row, index (row.id)}
          <li>
            {@render day(row.at, items[index - 1]?.at)}
            <Call {row} />
          </li>
        {/each}
      </ul>
      {#if more}{@render showMore(() => (listing = { ...listing, limit: listing.limit + PAGE }))}{/if}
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

{#if view === "conversations"}
  <Loaded from={conversations} children={conversationList} />
{:else}
  <Loaded from={log} children={callList} />
{/if}

<style>
  .filters {
    flex-wrap: wrap;
    padding-block: 6px;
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
