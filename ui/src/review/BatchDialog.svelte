<!-- @component Approves or rejects many Candidates: those listed when it opened, and no later arrival. -->
<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import { call } from "../lib/api.ts";
  import type { Detail, MemoryId, Refusal } from "../lib/bindings.ts";
  import Dialog from "../lib/components/Dialog.svelte";
  import Notice from "../lib/components/Notice.svelte";
  import Segmented from "../lib/components/Segmented.svelte";
  import type { Closable } from "../lib/dialogs.ts";
  import { count, number } from "../lib/format.ts";
  import { optionsOf } from "../lib/labels.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { announce } from "../lib/toast.svelte.ts";
  import { restoreRejected } from "../memory/decide.ts";
  import { scopeName, shortTopic, targetOf } from "../memory/describe.ts";
  import Words from "../memory/Words.svelte";

  const VERBS = { approve: "Approve", reject: "Reject" };
  const OUTCOMES = { approve: "Approved", reject: "Rejected" };

  let { origin, candidates, onclose }: Closable & { origin: string; candidates: Detail[] } = $props();
  let kind = $state<keyof typeof VERBS>("approve");
  let refusals = $state.raw<Refusal[]>([]);
  const leftOut = new SvelteSet<MemoryId>();
  const ticked = $derived(candidates.filter((candidate) => !leftOut.has(candidate.memory_id)));
  const task = new Task();

  const headingOf = (candidate?: Detail) =>
    candidate && [scopeName(candidate.scope), shortTopic(candidate)].filter(Boolean).join(" · ");

  function toggle(id: MemoryId) {
    if (!leftOut.delete(id)) leftOut.add(id);
  }

  function tickAll(isTicked: boolean) {
    leftOut.clear();
    if (!isTicked) for (const { memory_id } of candidates) leftOut.add(memory_id);
  }

  async function run() {
    const [targets, decision] = [ticked.map(targetOf), { kind }];
    refusals = await call("decide_each", { targets, decision });
    const undo = decision.kind === "reject" ? () => restoreRejected(targets) : undefined;
    announce(`${OUTCOMES[decision.kind]} ${count(targets.length - refusals.length, "fact")}.`, undo);
    if (refusals.length === 0) onclose();
  }

  const action = $derived({
    label: task.busy ? "Working…" : `${VERBS[kind]} ${count(ticked.length, "fact")}`,
    run,
    danger: kind === "reject",
    disabled: ticked.length === 0,
  });
</script>

<Dialog
  title={origin ? `Review all from ${origin}` : "Review all imported facts"}
  {task}
  action={refusals.length > 0 ? undefined : action}
  dismiss={refusals.length > 0 ? "Close" : "Cancel"}
  wide
  {onclose}
>
  {#if refusals.length > 0}
    <Notice tone="warning" title="All done, except for {count(refusals.length, 'fact')}">
      {#each new Set(refusals.map((refusal) => refusal.message)) as message (message)}<p>{message}</p>{/each}
    </Notice>
  {:else}
    <div class="row">
      <label class="choice grow">
        <input
          type="checkbox"
          checked={leftOut.size === 0}
          indeterminate={leftOut.size > 0 && ticked.length > 0}
          onchange={(event) => tickAll(event.currentTarget.checked)}
        />
        <span>
          All {number(candidates.length)} <span class="muted">· what you untick stays in Review</span>
        </span>
      </label>
      <Segmented
        label="What to do with them"
        options={optionsOf(VERBS)}
        value={kind}
        onchange={(choice: typeof kind) => void (kind = choice)}
      />
    </div>
    <ul class="card">
      {#each candidates as candidate, index (candidate.memory_id)}
        <li>
          {#if headingOf(candidate) !== headingOf(candidates[index - 1])}
            <h3 class="muted small" dir="auto">{headingOf(candidate)}</h3>
          {/if}
          <label class="choice">
            <input
              type="checkbox"
              checked={!leftOut.has(candidate.memory_id)}
              onchange={() => toggle(candidate.memory_id)}
            />
            <span class="grow written" dir="auto"><Words fact={candidate.fact} /></span>
          </label>
          {#each candidate.would_replace as old (old.memory_id)}
            <p class="replaces written small">Replaces: <bdi>{old.fact}</bdi></p>
          {/each}
        </li>
      {/each}
    </ul>
  {/if}
</Dialog>

<style>
  .row {
    padding-inline-start: 13px;
  }
  ul {
    padding-block-end: 8px;
    overflow-y: auto;
  }
  h3 {
    padding: 12px 12px 3px;
    font-weight: 550;
  }
  li label {
    padding: 5px 12px;
  }
  li label:hover {
    background: var(--hover);
  }
  .replaces {
    padding-block-end: 5px;
    padding-inline: 36px 12px;
    color: var(--warning);
  }
</style>
