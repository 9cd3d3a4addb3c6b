<!-- @component The step from past conversations to lessons that wait in Review. -->
<script lang="ts">
  import { onMount } from "svelte";
  import FoundConversations from "../import/history/FoundConversations.svelte";
  import { t as history } from "../import/history/messages.ts";
  import type { HistoryReading } from "../import/history/reading.svelte.ts";
  import LearnWithAgent from "../journal/learn/LearnWithAgent.svelte";
  import { run } from "../journal/learn/run.svelte.ts";
  import { call } from "../lib/api.ts";
  import Notice from "../lib/components/Notice.svelte";
  import Refused from "../lib/components/Refused.svelte";
  import { live } from "../lib/live.svelte.ts";
  import { common } from "../lib/messages.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { t } from "./messages.ts";

  let { reading }: { reading: HistoryReading } = $props();
  const task = new Task();
  const clients = live(() => call("learning_clients", {}));
  const hasAgent = $derived(Boolean(clients.value?.length));
  let proposed = $state<number>();

  async function findLessons() {
    proposed = (await call("consolidate", {})).proposed;
  }

  onMount(() => {
    if (!reading.outcome) void task.run(() => reading.look());
    // Only the search stops with this step. A reading that was asked for goes on.
    return () => void (reading.preview || reading.job.cancel());
  });
</script>

<FoundConversations {reading} />
{#if reading.outcome}
  <LearnWithAgent />
  {#if proposed !== undefined}
    <Notice tone="info" title={t("lessonsFound", { count: proposed })}>
      {t(proposed > 0 ? "lessonsWait" : "lessonsLater")}
    </Notice>
  {:else if clients.value && !run.client && !run.outcome}
    <div class="row">
      <button
        class={["button", { primary: !hasAgent }]}
        disabled={task.busy}
        onclick={() => task.run(findLessons)}
      >
        {task.busy ? common("working") : t(hasAgent ? "findWithRules" : "findLessons")}
      </button>
    </div>
  {/if}
{:else if reading.rows.length > 0 && reading.job.share === undefined}
  <div class="row">
    <button
      class="button primary"
      disabled={task.busy || reading.count === 0}
      onclick={() => task.run(() => reading.read())}
    >
      {history("readCount", { count: reading.count })}
    </button>
  </div>
{/if}
<Refused refusal={task.refusal} />
