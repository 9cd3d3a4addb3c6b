<script lang="ts">
  import { call } from "../lib/api.ts";
  import type { Detail, MemoryRecord } from "../lib/bindings.ts";
  import Pane from "../lib/components/Pane.svelte";
  import Time from "../lib/components/Time.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import { ACTIONS, LIFECYCLES, TYPES } from "../lib/labels.ts";
  import { announce } from "../lib/toast.svelte.ts";
  import { actorName, scopeName, shelfLife } from "../memory/describe.ts";
  import NewTextDialog from "./NewTextDialog.svelte";
  import VerdictButton from "./VerdictButton.svelte";
  import type { Verdicts } from "./verdicts.svelte.ts";

  let { detail, verdicts }: { detail: Detail; verdicts: Verdicts } = $props();

  function keep({ memory_id, record_id }: MemoryRecord) {
    verdicts.run(async () => {
      await call("resolve", { memory_id, keep: record_id });
      announce("Conflict resolved.");
    });
  }
</script>

<Pane item={detail.memory_id} refusal={verdicts.task.refusal}>
  {#snippet actions()}
    <h2 class="grow">Which version is right?</h2>
    <VerdictButton
      label="Write a new text"
      key="E"
      {verdicts}
      onchoose={() => openDialog(NewTextDialog, { detail })}
    />
  {/snippet}
  <p class="muted">
    These disagree, so agents get none of them until you keep one or write a new text. The rest stay in the
    history.
  </p>
  <div class="versions">
    {#each detail.heads ?? [] as head (head.record_id)}
      <div class="card stack" role="group" aria-label="Version from {head.changed_on}">
        <div>
          <h3 dir="auto">{head.changed_on}</h3>
          <p class="muted small">
            {ACTIONS[head.action]} by <bdi>{actorName(head.changed_by, "you")}</bdi> · <Time
              at={head.changed_at}
            />
          </p>
        </div>
        <p class="fact written" dir="auto">{head.fact}</p>
        <ul class="muted small">
          <li><bdi>{scopeName(head.scope)}</bdi> · {TYPES[head.memory_type]}</li>
          {#if head.subject}<li>Subject: <bdi>{head.subject}</bdi></li>{/if}
          {#if head.author !== head.changed_by}<li>
              Author: <bdi>{actorName(head.author)}</bdi> on <bdi>{head.device}</bdi>
            </li>{/if}
          {#if head.source_provenance.source_ref}<li>
              Source: <bdi>{head.source_provenance.source_ref}</bdi>
            </li>{/if}
          {#if head.freshness_policy.kind === "ttl"}<li>
              Shelf life: {shelfLife(head.freshness_policy)}
            </li>{/if}
          {#if head.lifecycle_state !== "VALIDATED_CURRENT"}<li>
              State: {LIFECYCLES[head.lifecycle_state]}
            </li>{/if}
        </ul>
        <VerdictButton label="Keep this" {verdicts} onchoose={() => keep(head)} />
      </div>
    {/each}
  </div>
</Pane>

<style>
  .versions {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 12px;
  }
  .card {
    --gap: 12px;
    padding: 14px;
    overflow-wrap: anywhere;
  }
  .fact {
    flex: 1;
    font-size: 14px;
  }
</style>
