<!-- @component One call of an agent's, with the memories that it was given. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import Ban from "@lucide/svelte/icons/ban";
  import BookOpen from "@lucide/svelte/icons/book-open";
  import Info from "@lucide/svelte/icons/info";
  import Play from "@lucide/svelte/icons/play";
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import Search from "@lucide/svelte/icons/search";
  import SquarePen from "@lucide/svelte/icons/square-pen";
  import { agentName } from "../lib/agents.ts";
  import type { ActivityRow, CallKind } from "../lib/bindings.ts";
  import { moment, timeOfDay } from "../lib/format.ts";
  import { go } from "../lib/navigation.svelte.ts";
  import { HEADLINES } from "../lib/refusals/headlines.ts";
  import Words from "../memory/Words.svelte";
  import { CALLS, REFUSED_CALLS, t } from "./messages.ts";

  const SHOWN_AT_FIRST = 3;
  const ICONS: Record<CallKind, LucideIcon> = {
    searched: Search,
    read: BookOpen,
    proposed: SquarePen,
    repeated: SquarePen,
    updated: RefreshCw,
    asked_status: Info,
    asked_context: Play,
  };

  let { row }: { row: ActivityRow } = $props();
  const { kind, error_code, memories } = $derived(row);
  const Icon = $derived(error_code ? Ban : ICONS[kind]);
  let showsAll = $state(false);
  const shown = $derived(showsAll ? memories : memories.slice(0, SHOWN_AT_FIRST));

  const what = $derived.by(() => {
    if (kind === "proposed" && memories[0]?.is_episode) return t("recorded");
    return error_code && kind !== "repeated" ? REFUSED_CALLS[kind] : CALLS[kind];
  });

  const outcome = $derived.by(() => {
    if (row.paused) return t("paused");
    if (error_code) return HEADLINES[error_code];
    if (memories.length > 0) return t("memories", { count: memories.length });
    return kind === "asked_status" || kind === "repeated" ? undefined : t("noMemories");
  });
</script>

<div class="call">
  <span class={["icon", { refused: error_code }]}><Icon size={13} /></span>
  <div class="grow">
    <p class="what">
      <bdi>{agentName(row.agent_id)}</bdi>
      {what}
      {#if outcome}<span class="muted">· {outcome}</span>{/if}
    </p>
    {#each shown as { memory_id, fact }, index (index)}
      <button class="muted" onclick={() => go("memories", memory_id)}>
        <span class="truncate" dir="auto"><Words {fact} /></span>
      </button>
    {/each}
    {#if shown.length < memories.length}
      <button class="more small" onclick={() => (showsAll = true)}>
        {t("andMore", { count: memories.length - shown.length })}
      </button>
    {:else if !row.paused && (error_code === "WRITE_AUTHORIZATION_DENIED" || error_code === "CROSS_SCOPE_DENIED")}
      <button class="more small" onclick={() => go("agents")}>{t("changeAccess")}</button>
    {/if}
  </div>
  <time class="muted small" datetime={row.at} title={moment(row.at)}>{timeOfDay(row.at)}</time>
</div>

<style>
  .call {
    display: flex;
    align-items: flex-start;
    gap: 10px;
    padding: 8px 16px;
    border-block-end: 1px solid var(--line);
  }
  .icon {
    display: flex;
    padding: 5.5px;
    border-radius: 50%;
    background: var(--hover);
    color: var(--muted);
  }
  .refused {
    background: var(--danger-wash);
    color: var(--danger);
  }
  .what,
  time {
    line-height: 24px;
    overflow-wrap: anywhere;
  }
  bdi {
    font-weight: 600;
  }
  button {
    display: flex;
    align-items: center;
    max-inline-size: 100%;
    block-size: 24px;
    border-radius: 3px;
  }
  button:hover {
    color: var(--text);
    text-decoration: underline;
  }
  .more {
    color: var(--accent);
    font-weight: 500;
  }
</style>
