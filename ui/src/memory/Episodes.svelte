<!-- @component The episodes that a summary or a fact was drawn from. Nothing, if it cites none. -->
<script lang="ts">
  import type { MemoryId } from "../lib/bindings.ts";
  import { moment } from "../lib/format.ts";
  import { live } from "../lib/live.svelte.ts";
  import { common } from "../lib/messages.ts";
  import { go } from "../lib/navigation.svelte.ts";
  import { find } from "./find.ts";
  import { episodes as t } from "./messages.ts";
  import { passage } from "./passage.ts";
  import { speakerOf } from "./speaker.ts";

  const FIRST = 4;
  const MORE = 20;

  interface Props {
    ids: MemoryId[] | undefined;
    /** For a lesson: its words, which choose what is quoted, and what to head the quotes with. */
    lesson?: { fact: string; title: string };
    onopen?: (id: MemoryId) => void;
  }

  let { ids = [], lesson, onopen = (id) => go("journal", id) }: Props = $props();
  let limit = $state(FIRST);
  const cited = live(
    async (ids: MemoryId[]) => (await Promise.all(ids.map(find))).flatMap((episode) => episode ?? []),
    () => ids.slice(0, limit),
  );
  const title = $derived(lesson?.title ?? t("drawnFrom", { count: ids.length }));
</script>

{#if ids.length > 0 && cited.value}
  <section class="stack" aria-label={title}>
    <h2 class="small">{title}</h2>
    <ul class="card divided">
      {#each cited.value as episode (episode.memory_id)}
        <li class="stack">
          <p class="words written" dir="auto">{lesson ? passage(episode.fact, lesson.fact) : episode.fact}</p>
          <div class="row small">
            <span class="grow truncate muted">
              <bdi>{speakerOf(episode)}</bdi> · {moment(episode.created_at)}
            </span>
            <button class="button compact" onclick={() => onopen(episode.memory_id)}>{t("open")}</button>
          </div>
        </li>
      {/each}
      {#if cited.value.length < Math.min(limit, ids.length)}<li class="muted small">{t("someGone")}</li>{/if}
      {#if ids.length > limit}
        <li><button class="button compact" onclick={() => (limit += MORE)}>{common("showMore")}</button></li>
      {/if}
    </ul>
  </section>
{/if}

<style>
  .stack {
    --gap: 6px;
  }
  .words {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
    text-align: start;
  }
</style>
