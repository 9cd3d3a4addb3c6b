<!-- @component Says what the things that a stale fact names are called now, and corrects it. -->
<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { MemoryRecord } from "../../lib/bindings.ts";
  import { useCommands } from "../../lib/commands.svelte.ts";
  import { live } from "../../lib/live.svelte.ts";
  import ActionButton from "../ActionButton.svelte";
  import type { Action } from "../actions.ts";
  import { save } from "../decide.svelte.ts";
  import { targetOf } from "../describe.ts";
  import type { Verdicts } from "../verdicts.svelte.ts";
  import WordDiff from "../WordDiff.svelte";
  import { t } from "./messages.ts";

  interface Props {
    record: MemoryRecord;
    verdicts: Verdicts;
    onsaved?: (record: MemoryRecord) => void;
  }

  let { record, verdicts, onsaved }: Props = $props();
  const wanted = $derived(record.stale_reason === "tie_gone" ? record.memory_id : undefined);
  const found = live(
    async (memory_id) => ({ memory_id, renamed: memory_id ? await call("renamed", { memory_id }) : null }),
    () => wanted,
  );
  const renamed = $derived(found.value?.memory_id === wanted ? found.value?.renamed : undefined);

  async function correct(fact: string) {
    const request = call("edit", { target: targetOf(record), draft: { fact }, verify: true });
    const saved = await save(t("corrected"), request, record);
    onsaved?.(saved);
  }

  const action = $derived.by((): Action | undefined => {
    const fact = renamed?.fact;
    // Where the old name is still there, the new one would be wrong.
    if (!fact || record.stale_in) return undefined;
    return { label: t("useNewName"), keys: "1", place: "primary", run: () => correct(fact) };
  });
  useCommands(() => (action ? [{ ...action, run: () => verdicts.run(action.run) }] : []));
</script>

{#if renamed}
  <section class="stack" aria-label={t("renamed")}>
    <h2 class="small">{t("renamed")}</h2>
    <ul class="card divided">
      <li class="stack">
        {#if action && renamed.fact}
          <WordDiff before={record.fact} after={renamed.fact} />
          <div class="row end"><ActionButton {action} {verdicts} /></div>
        {:else}
          {#each renamed.names as { kind, was, is } (kind + was)}<p>{t("nowCalled", { was, is })}</p>{/each}
        {/if}
      </li>
    </ul>
  </section>
{/if}

<style>
  .stack {
    --gap: 8px;
    overflow-wrap: anywhere;
  }
  .end {
    justify-content: end;
  }
</style>
