<script lang="ts">
  import CalendarClock from "@lucide/svelte/icons/calendar-clock";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import FolderGit from "@lucide/svelte/icons/folder-git-2";
  import GitCompareArrows from "@lucide/svelte/icons/git-compare-arrows";
  import Hourglass from "@lucide/svelte/icons/hourglass";
  import Inbox from "@lucide/svelte/icons/inbox";
  import Scale from "@lucide/svelte/icons/scale";
  import { call } from "../lib/api.ts";
  import type { Overview } from "../lib/bindings.ts";
  import Notice from "../lib/components/Notice.svelte";
  import { number } from "../lib/format.ts";
  import { live } from "../lib/live.svelte.ts";
  import { go, moveTo } from "../lib/navigation.svelte.ts";
  import { t } from "./messages.ts";

  let { overview }: { overview: Overview } = $props();
  const { counts, waiting, expiring } = $derived(overview);

  const questions = live(() => call("project_questions", {}));
  const remotes = $derived(questions.value?.length ?? 0);

  const tiles = $derived(
    (
      [
        { name: "candidates", count: counts.candidate, icon: Inbox, listing: { state: "candidate" } },
        // `counts` has every memory of a conflict, and Review shows them as one.
        {
          name: "conflicts",
          count: counts.conflict && waiting - counts.candidate - counts.stale - remotes,
          icon: GitCompareArrows,
          listing: { state: "conflict" },
        },
        { name: "remotes", count: remotes, icon: FolderGit, listing: {} },
        { name: "pairs", count: overview.pairs, icon: Scale, listing: {} },
        { name: "stale", count: counts.stale, icon: Hourglass, listing: { state: "stale" } },
        { name: "expiring", count: expiring, icon: CalendarClock, listing: { expiring: true } },
      ] as const
    ).filter(({ count }) => count > 0),
  );

  const syncTrouble = live(async () => {
    const { problems, removed, folder } = await call("service_status", {});
    return Boolean(removed ?? folder?.problems[0] ?? problems.find(({ kind }) => kind === "sync"));
  });

  const mirrorAsks = live(async () => {
    const mirror = await call("mirror_status", {});
    return (
      mirror && (mirror.paused !== null || mirror.deletions_waiting.count + mirror.journal_edits.length > 0)
    );
  });
</script>

<section class="stack" aria-label={t("attention")}>
  {#if tiles.length > 0}
    <ul>
      {#each tiles as { name, count, icon: Icon, listing } (name)}
        <li>
          <button
            class="card row {name}"
            onclick={() => moveTo({ screen: "review", listing, atPairs: name === "pairs" })}
          >
            <span class="icon"><Icon size={17} strokeWidth={1.75} /></span>
            <span class="grow">
              <strong>{number(count)}</strong>
              <span class="muted small">{t(name, { count })}</span>
            </span>
            <ChevronRight size={14} class="muted mirrored" />
          </button>
        </li>
      {/each}
    </ul>
  {:else if !syncTrouble.value && !mirrorAsks.value}
    <Notice tone="success" title={t("allClear")}>{t("allClearMeaning")}</Notice>
  {/if}
  {#if syncTrouble.value}
    <Notice tone="warning">
      {t("syncTrouble")}
      {#snippet actions()}
        <button class="button compact" onclick={() => go("devices")}>{t("openDevices")}</button>
      {/snippet}
    </Notice>
  {/if}
  {#if mirrorAsks.value}
    <Notice tone="warning">
      {t("mirrorAsks")}
      {#snippet actions()}
        <button class="button compact" onclick={() => go("review")}>{t("openReview")}</button>
      {/snippet}
    </Notice>
  {/if}
</section>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(150px, 1fr));
    gap: 10px;
  }
  button {
    --tone: var(--warning);
    --wash: var(--warning-wash);
    gap: 10px;
    inline-size: 100%;
    block-size: 100%;
    padding: 10px;
    box-shadow: var(--shadow-small);
    line-height: 1.3;
  }
  button:hover {
    background: var(--hover);
  }
  .candidates {
    --tone: var(--info);
    --wash: var(--info-wash);
  }
  .conflicts {
    --tone: var(--danger);
    --wash: var(--danger-wash);
  }
  .icon {
    display: flex;
    padding: 8px;
    border-radius: 9px;
    background: var(--wash);
    color: var(--tone);
  }
  strong {
    display: block;
    font-size: 18px;
    font-weight: 650;
  }
  @media (width < 1100px) {
    button :global(.mirrored) {
      display: none;
    }
  }
</style>
