<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import { call } from "../lib/api.ts";
  import type { ConversationRow, DeliveryRow, GivenFact, MatchReason } from "../lib/bindings.ts";
  import Loaded from "../lib/components/Loaded.svelte";
  import { date, moment, timeOfDay } from "../lib/format.ts";
  import { live } from "../lib/live.svelte.ts";
  import { announce, attempt } from "../lib/toast.svelte.ts";
  import Given from "../memory/Given.svelte";
  import { t as given } from "../memory/why.ts";
  import { OCCASIONS, t } from "./messages.ts";

  const SHOWN_AT_FIRST = 4;

  let { conversation }: { conversation: ConversationRow } = $props();
  const id = $derived(conversation.id);
  const deliveries = live(
    (conversation) => call("deliveries", { conversation }),
    () => id,
  );
  const unfolded = new SvelteSet<number>();
  const when = (at: string) => (date(at) === date(conversation.last_at) ? timeOfDay(at) : moment(at));

  async function toggle(delivery: number, { memory_id, is_dismissed }: GivenFact, reason: MatchReason) {
    const undo = () => call("undo_dismissal", { memory_id, reason });
    if (is_dismissed) return undo();
    await call("dismiss", { delivery, memory_id });
    announce(t("dismissed"), undo);
  }
</script>

<Loaded from={deliveries}>
  {#snippet children(rows: DeliveryRow[])}
    <div class="deliveries stack">
      {#each rows as { id, at, occasion, to_subagent, tokens, facts } (id)}
        {const shown = $derived(unfolded.has(id) ? facts : facts.slice(0, SHOWN_AT_FIRST))}
        <div class="delivery stack" role="group" aria-label={OCCASIONS[occasion]}>
          <p class="row small">
            <span class="grow">
              <strong>{OCCASIONS[occasion]}</strong>
              <span class="muted">
                {#if to_subagent}· {t("toSubagent")}{/if}
                · {given("tokens", { count: tokens })}
              </span>
            </span>
            <time class="muted" datetime={at} title={moment(at)}>{when(at)}</time>
          </p>
          {#each shown as fact, index (index)}
            {const { why } = $derived(fact)}
            <Given given={fact}>
              {#if why.kind === "prompt"}
                <button
                  class="button compact"
                  aria-pressed={fact.is_dismissed}
                  onclick={() => attempt(() => toggle(id, fact, why.reason))}
                >
                  {t("notUsefulHere")}
                </button>
              {/if}
            </Given>
          {/each}
          {#if shown.length < facts.length}
            <button class="more small" onclick={() => unfolded.add(id)}>
              {t("andMore", { count: facts.length - shown.length })}
            </button>
          {/if}
        </div>
      {/each}
    </div>
  {/snippet}
</Loaded>

<style>
  .deliveries {
    padding-block: 2px 14px;
    padding-inline: 22px 16px;
  }
  .delivery {
    --gap: 4px;
    padding-inline-start: 14px;
    border-inline-start: 2px solid var(--line);
  }
  strong {
    font-weight: 600;
  }
  [aria-pressed="true"] {
    border-color: var(--accent);
    background: var(--accent-wash);
    color: var(--accent);
  }
  .more {
    align-self: flex-start;
    block-size: 24px;
    border-radius: 3px;
    color: var(--accent);
    font-weight: 500;
  }
</style>
