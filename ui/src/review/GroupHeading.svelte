<script lang="ts">
  import Bot from "@lucide/svelte/icons/bot";
  import CalendarClock from "@lucide/svelte/icons/calendar-clock";
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import FileMinus from "@lucide/svelte/icons/file-minus";
  import FileText from "@lucide/svelte/icons/file-text";
  import Folder from "@lucide/svelte/icons/folder";
  import GitCompare from "@lucide/svelte/icons/git-compare-arrows";
  import Hourglass from "@lucide/svelte/icons/hourglass";
  import ShieldAlert from "@lucide/svelte/icons/shield-alert";
  import { agentName } from "../lib/agents.ts";
  import type { Group } from "../lib/bindings.ts";
  import { number } from "../lib/format.ts";
  import type { Cursor } from "../memory/cursor.svelte.ts";
  import { scopeName } from "../memory/describe.ts";
  import { t as shared } from "../memory/messages.ts";
  import { t as ofFiles } from "./files/messages.ts";
  import { GROUP_TITLES, t } from "./messages.ts";

  const ICONS = {
    risk: ShieldAlert,
    agent: Bot,
    import: FileText,
    source: FileText,
    scope: Folder,
    conflict: GitCompare,
    stale: Hourglass,
    left: FileMinus,
    expiring: CalendarClock,
  };

  interface Props {
    group: Group;
    cursor: Cursor;
    isFolded: boolean;
    onfold: () => void;
    ontick: () => unknown;
  }

  let { group, cursor, isFolded, onfold, ontick }: Props = $props();
  const { kind, origin, scope } = $derived(group.heading);
  const Icon = $derived(ICONS[kind]);
  const name = $derived.by(() => {
    if (kind === "scope") return scope ? scopeName(scope) : "";
    if (kind === "left") return ofFiles("leftHeading", { file: origin ?? "" });
    return kind === "agent" ? agentName(origin ?? "") : (origin ?? GROUP_TITLES[kind]);
  });
</script>

<div class="row" role="group" aria-label={name}>
  <h2 class="grow">
    <button class="fold row" aria-expanded={!isFolded} title={name} onclick={onfold}>
      <span class="icon {kind}"><Icon size={14} /></span>
      <bdi class="truncate">{name}</bdi>
      <span class="count muted">{number(group.total)}</span>
      <span class="arrow muted"><ChevronDown size={13} /></span>
    </button>
  </h2>
  {#if group.is_selectable && group.total > 1}
    <button class="button compact quiet muted" onclick={ontick}>
      {cursor.areTicked(group.items) ? t("selectNone") : shared("selectAll")}
    </button>
  {/if}
</div>

<style>
  [role="group"] {
    padding-inline-end: 6px;
    border-block-end: 1px solid var(--line);
    background: var(--sunken);
  }
  .fold {
    gap: 9px;
    inline-size: 100%;
    block-size: 34px;
    padding-inline-start: 13px;
    font-size: 12px;
    outline-offset: -2px;
  }
  .icon {
    display: flex;
    color: var(--info);
  }
  .arrow {
    display: flex;
  }
  [aria-expanded="false"] .arrow {
    rotate: -90deg;
  }
  :global([dir="rtl"]) [aria-expanded="false"] .arrow {
    rotate: 90deg;
  }
  [aria-expanded="true"]:not(:hover, :focus-visible) .arrow {
    visibility: hidden;
  }
  .risk,
  .conflict {
    color: var(--danger);
  }
  .stale,
  .left,
  .expiring {
    color: var(--warning);
  }
  .count {
    font-weight: 450;
  }
</style>
