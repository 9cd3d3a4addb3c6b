<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import { untrack } from "svelte";
  import { call } from "../../lib/api.ts";
  import type { ClientRow, Level } from "../../lib/bindings.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import Refused from "../../lib/components/Refused.svelte";
  import Select from "../../lib/components/Select.svelte";
  import Switch from "../../lib/components/Switch.svelte";
  import { LEVELS, optionsOf } from "../../lib/labels.ts";
  import { explain } from "../../lib/refusals/explain.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { announce } from "../../lib/toast.svelte.ts";
  import AgentMark from "./AgentMark.svelte";
  import { t } from "./messages.ts";
  import { isConnected } from "./roster.ts";

  /** `granted` is the level that the tool's agent has already, if it is known. */
  let { row, granted }: { row: ClientRow; granted: Level | undefined } = $props();
  const { client, title: tool, standing } = $derived(row);
  let chosen = $state<Level>();
  let testedAt = $state<Level>();
  let needsRestart = $state(false);
  const task = new Task();

  const level = $derived(chosen ?? granted ?? "delegated-candidate");
  const main = $derived.by(() => {
    if (standing.kind === "connected") return { word: "test", run: test } as const;
    if (standing.kind !== "outdated") return { word: "connect", run: () => connect() } as const;
    // Mending an entry does not switch its hooks back on.
    return { word: "reconnect", run: () => connect(row.hooks ?? undefined) } as const;
  });

  const aboutHooks = $derived.by(() => {
    if (row.hooks && row.hooks_need_trust && !row.hooks_have_run) return "trustHooks";
    return row.recalls_with_prompts ? "hooksMeans" : "hooksMeansAtStart";
  });

  // A mistake in the hooks' own file need not keep the tool from connecting.
  const isRefusedForHooks = $derived.by(() => {
    const why = task.refusal?.why;
    return (
      standing.kind === "not_connected" && !!why && "file" in why && !row.files.includes(String(why.file))
    );
  });

  // A refusal tells of the file as it was, so it goes when the file changes.
  const seen = $derived(JSON.stringify(standing));
  $effect(() => {
    void seen;
    untrack(() => {
      if (!task.busy) task.refusal = undefined;
    });
  });

  // The file may be mended before the refused task has ended, which the effect above lets pass.
  const mistake = $derived(standing.kind === "broken" ? JSON.stringify(standing.why) : undefined);
  let mistakeAtStart: string | undefined;
  $effect(() => {
    const refused = task.refusal && JSON.stringify(task.refusal.why);
    if (refused && refused === mistakeAtStart && refused !== mistake) task.refusal = undefined;
  });

  function start(work: () => Promise<void>) {
    testedAt = undefined;
    mistakeAtStart = mistake;
    if (!task.busy) void task.run(work);
  }

  async function connect(hooks?: boolean) {
    await call("connect", { client, terms: { level, hooks } });
    chosen = undefined;
    needsRestart = true;
  }

  async function setHooks(hooks: boolean) {
    await call("connect", { client, terms: { hooks } });
    needsRestart = true;
  }

  async function test() {
    testedAt = (await call("test_client", { client })).write_profile;
  }

  async function disconnect() {
    await call("disconnect", { client });
    announce(t("disconnected", { tool }));
  }
</script>

<!-- Its hooks are in another file, which the owner may have been away to mend. -->
<svelte:window onfocus={() => (task.refusal = undefined)} />

<li aria-label={tool}>
  <AgentMark agent={client} />
  <div>
    <div class="row">
      <h3><bdi>{tool}</bdi></h3>
      {#if standing.kind !== "not_connected"}
        <span class="standing row small {standing.kind}">
          {#if isConnected(row)}<Check size={12} strokeWidth={3} />{/if}
          {t(standing.kind)}
        </span>
      {/if}
    </div>
    <p class="muted small" aria-live="polite">
      {#if !isConnected(row)}
        {t(`onceConnected.${level}`)}
      {:else if needsRestart}
        {t("restart", { tool })}
      {:else}
        <bdi class="written">{row.files.join("\n")}</bdi>
      {/if}
    </p>
  </div>
  <div class="row">
    {#if standing.kind === "connected" || standing.kind === "outdated"}
      <button
        class="button quiet"
        aria-label={t("disconnectTool", { tool })}
        onclick={() => start(disconnect)}
      >
        {t("disconnect")}
      </button>
    {:else}
      <Select
        aria-label={t("levelFor", { tool })}
        options={optionsOf(LEVELS)}
        bind:value={() => level, (choice) => (chosen = choice)}
      />
    {/if}
    <!-- One button for each state, so that the focus stays on it. -->
    <button
      class={["button main", { primary: !isConnected(row) && row.is_found }]}
      aria-label={t(`${main.word}Tool`, { tool })}
      aria-disabled={task.busy}
      onclick={() => start(main.run)}
    >
      {t(main.word)}
    </button>
  </div>
  {#if isConnected(row) && row.hooks !== null}
    <div class="hooks small">
      <Switch
        label={t("hooks")}
        description={t(aboutHooks)}
        checked={row.hooks}
        onchange={(hooks: boolean) => task.run(() => setHooks(hooks))}
      />
    </div>
  {/if}
  {#if task.refusal}
    <div class="below refused">
      <Refused refusal={task.refusal} />
      {#if isRefusedForHooks}
        <button class="button" onclick={() => start(() => connect(false))}>{t("connectWithoutHooks")}</button>
      {/if}
    </div>
  {:else if standing.kind === "broken"}
    <div class="below">
      <Notice tone="warning"><p class="written">{explain(standing)}</p></Notice>
    </div>
  {:else if testedAt}
    <div class="below"><Notice tone="success">{t("works", { tool, level: LEVELS[testedAt] })}</Notice></div>
  {/if}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
    gap: 10px 12px;
  }
  .standing {
    gap: 3px;
    color: var(--warning);
    font-weight: 500;
  }
  .connected {
    color: var(--accent);
  }
  .main {
    min-inline-size: 78px;
  }
  .hooks {
    grid-column: 2 / -1;
    padding: 7px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  .below {
    grid-column: 1 / -1;
  }
  .refused {
    display: grid;
    gap: 8px;
  }
  .refused .button {
    justify-self: end;
  }
</style>
