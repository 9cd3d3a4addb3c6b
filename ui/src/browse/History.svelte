<script lang="ts">
  import type { MemoryRecord } from "../lib/bindings.ts";
  import Time from "../lib/components/Time.svelte";
  import { listOf } from "../lib/format.ts";
  import { ACTIONS, TYPES } from "../lib/labels.ts";
  import { scopeName, shelfLife, whoChanged } from "../memory/describe.ts";
  import { t as shared } from "../memory/messages.ts";
  import { t as when } from "../memory/why.ts";
  import WordDiff from "../memory/WordDiff.svelte";
  import { t } from "./messages.ts";

  /** What can be restored. To restore anything else is to undo it. */
  const ENDINGS: MemoryRecord["action"][] = ["retired", "rejected", "disputed"];

  let { revisions }: { revisions: MemoryRecord[] } = $props();

  const listed = (entries?: string[]) => (entries?.length ? listOf(entries) : when("none"));
  const settingsOf = (revision: MemoryRecord) => ({
    [shared("scope")]: scopeName(revision.scope),
    [shared("type")]: TYPES[revision.memory_type],
    [shared("shelfLife")]: shelfLife(revision.freshness_policy),
    [when("commands")]: listed(revision.applies_to?.commands),
    [when("paths")]: listed(revision.applies_to?.paths),
    [when("askFirst")]: when(revision.ask_first ? "on" : "off"),
    [when("cues")]: listed(revision.cues),
  });

  const steps = $derived(
    revisions.map((revision) => {
      const parent = revisions.find((other) => other.record_id === revision.parent_record_id) ?? revision;
      const isUndo = revision.action === "restored" && !ENDINGS.includes(parent.action);
      const before = settingsOf(parent);
      const changes = Object.entries(settingsOf(revision)).filter(([name, now]) => before[name] !== now);
      return { revision, parent, changes, action: isUndo ? t("undone") : ACTIONS[revision.action] };
    }),
  );
</script>

<section aria-label={t("history")}>
  <h2 class="small">{t("history")}</h2>
  <ol>
    {#each steps as { revision, parent, changes, action } (revision.record_id)}
      <li>
        <div class="row">
          <span class="grow">{action} <span class="muted">{whoChanged(revision)}</span></span>
          <span class="muted small"><Time at={revision.changed_at} /></span>
        </div>
        {#each changes as [name, now] (name)}<p class="muted small">{name}: <bdi>{now}</bdi></p>{/each}
        {#if revision.fact !== parent.fact}
          <div class="words card"><WordDiff before={parent.fact} after={revision.fact} /></div>
        {/if}
      </li>
    {/each}
  </ol>
</section>

<style>
  h2 {
    margin-block-end: 8px;
  }
  li {
    position: relative;
    padding-block-end: 10px;
    padding-inline-start: 18px;
  }
  li::before,
  li:not(:last-child)::after {
    content: "";
    position: absolute;
    background: var(--line-strong);
  }
  li::before {
    inset-block-start: 6px;
    inset-inline-start: 0;
    inline-size: 7px;
    block-size: 7px;
    border-radius: 50%;
  }
  li:first-child::before {
    background: var(--accent);
  }
  li::after {
    inset-block: 17px -2px;
    inset-inline-start: 3px;
    inline-size: 1px;
  }
  .row {
    align-items: baseline;
  }
  .words {
    margin-block-start: 6px;
    padding: 8px 10px;
  }
</style>
