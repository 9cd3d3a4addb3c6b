<!-- @component One conversation, which opens on what it was given at each moment. -->
<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import { untrack } from "svelte";
  import { agentName } from "../lib/agents.ts";
  import type { ConversationRow } from "../lib/bindings.ts";
  import { moment, timeOfDay } from "../lib/format.ts";
  import { projectName } from "../lib/overview.svelte.ts";
  import { costOf } from "../memory/why.ts";
  import Deliveries from "./Deliveries.svelte";

  let { row, startsOpen }: { row: ConversationRow; startsOpen: boolean } = $props();
  let isOpen = $state(untrack(() => startsOpen));
</script>

<div class="conversation">
  <button class="row" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
    <span class="arrow mirrored muted"><ChevronRight size={14} /></span>
    <span class="grow">
      <bdi class="agent">{agentName(row.agent_id)}</bdi>
      {#if row.project_id}· <bdi>{projectName(row.project_id)}</bdi>{/if}
      <span class="cost muted">{costOf(row.facts, row.tokens)}</span>
    </span>
    <time class="muted small" datetime={row.last_at} title={moment(row.last_at)}>
      {timeOfDay(row.last_at)}
    </time>
  </button>
  {#if isOpen}<Deliveries conversation={row} />{/if}
</div>

<style>
  .conversation {
    border-block-end: 1px solid var(--line);
  }
  button {
    inline-size: 100%;
    min-block-size: 40px;
    padding: 8px 16px;
    outline-offset: -2px;
    overflow-wrap: anywhere;
  }
  button:hover {
    background: var(--hover);
  }
  .arrow {
    display: flex;
  }
  [aria-expanded="true"] :global(svg) {
    rotate: 90deg;
  }
  .cost {
    margin-inline-start: 8px;
  }
  .agent {
    font-weight: 600;
  }
</style>
