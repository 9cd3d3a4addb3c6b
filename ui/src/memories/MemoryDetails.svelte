<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import Trash from "@lucide/svelte/icons/trash-2";
  import type { Decision, Detail, MemoryId, MemoryRecord } from "../lib/bindings.ts";
  import Notice from "../lib/components/Notice.svelte";
  import Pane from "../lib/components/Pane.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import { go } from "../lib/navigation.svelte.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { decide } from "../memory/decide.ts";
  import { isInConflict } from "../memory/describe.ts";
  import EditDialog from "../memory/EditDialog.svelte";
  import Fact from "../memory/Fact.svelte";
  import Properties from "../memory/Properties.svelte";
  import Related from "../memory/Related.svelte";
  import StaleNotice from "../memory/StaleNotice.svelte";
  import ForgetDialog from "./ForgetDialog.svelte";
  import History from "./History.svelte";

  interface Props {
    detail: Detail;
    successor: MemoryRecord | null;
    onselect: (id: MemoryId) => void;
  }

  let { detail, successor, onselect }: Props = $props();
  const lifecycle = $derived(detail.lifecycle_state);
  const task = new Task();

  function edit() {
    openDialog(EditDialog, {
      purpose: "edit",
      record: detail,
      onsaved: (saved: MemoryRecord) => onselect(saved.memory_id),
    });
  }

  function choose(decision: Decision) {
    const shown = detail;
    if (!task.busy) void task.run(() => decide(shown, decision));
  }
</script>

{#snippet decision(label: string, kind: Decision["kind"])}
  <!-- The buttons change with the state, so the second half of a double click could hit another. -->
  <button class="button" onclick={(event) => event.detail <= 1 && choose({ kind })}>{label}</button>
{/snippet}

{#snippet review()}
  <button class="button primary" onclick={() => go("review", detail.memory_id)}>Open in Review</button>
{/snippet}

{#snippet editor()}
  <button class="button" onclick={edit}><Pencil size={13} /> Edit</button>
{/snippet}

<Pane item={detail.memory_id} refusal={task.refusal}>
  {#snippet actions()}
    {#if isInConflict(detail)}
      {@render review()}
    {:else if lifecycle === "CANDIDATE"}
      {@render review()}
      {@render editor()}
    {:else if lifecycle === "VALIDATED_CURRENT" || lifecycle === "STALE"}
      {@render editor()}
      {@render decision("Still true", "reverify")}
      {#if lifecycle !== "STALE"}{@render decision("Mark stale", "mark_stale")}{/if}
      {@render decision("Retire", "retire")}
    {:else if lifecycle !== "SUPERSEDED"}
      {@render decision("Restore", "restore")}
    {/if}
    <span class="grow"></span>
    <button
      class="button quiet muted"
      aria-label="Forget"
      title="Forget"
      onclick={() => openDialog(ForgetDialog, { detail })}
    >
      <Trash size={15} />
    </button>
  {/snippet}

  <Fact record={detail} />
  {#if isInConflict(detail)}
    <Notice tone="warning" title="Its versions disagree">
      Agents get none of them until you keep one in Review.
    </Notice>
  {:else}
    <StaleNotice record={detail} />
  {/if}
  {#if detail.rejection_reason}
    <Notice tone="info" title="Why it was rejected">
      <p class="written" dir="auto">{detail.rejection_reason}</p>
    </Notice>
  {/if}
  <Properties record={detail} />
  <Related title="Replaced by" records={successor ? [successor] : []} onopen={onselect} />
  <Related title="Approving it replaces" records={detail.would_replace} onopen={onselect} />
  <Related title="It replaced" records={detail.replaced} onopen={onselect} />
  <History revisions={detail.revisions} fact={detail.fact} />
</Pane>
