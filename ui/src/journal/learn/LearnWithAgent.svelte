<!-- @component Has the owner's own AI tool find the lessons in the journal, after saying what it will be sent. -->
<script lang="ts">
  import Sparkles from "@lucide/svelte/icons/sparkles";
  import { onDestroy, type Snippet } from "svelte";
  import { agentName } from "../../lib/agents.ts";
  import { call } from "../../lib/api.ts";
  import type { ClientId } from "../../lib/bindings.ts";
  import Field from "../../lib/components/Field.svelte";
  import Refused from "../../lib/components/Refused.svelte";
  import Select from "../../lib/components/Select.svelte";
  import Switch from "../../lib/components/Switch.svelte";
  import { number } from "../../lib/format.ts";
  import { live } from "../../lib/live.svelte.ts";
  import { t } from "./messages.ts";
  import Plan from "./Plan.svelte";
  import { run } from "./run.svelte.ts";
  import RunState from "./RunState.svelte";

  const LIMITS = [200, 500, 2000, 10_000];

  interface Props {
    /** Shown where no tool's command is found. */
    otherwise?: Snippet;
  }

  let { otherwise }: Props = $props();
  let picked = $state<{ client?: ClientId; limit?: number; nightly?: boolean }>({});
  const clients = live(() => call("learning_clients", {}));
  const status = live(() => call("consolidation_status", {}));
  const kept = $derived(clients.value?.find((client) => client === status.value?.client?.client));
  const client = $derived(run.client ?? picked.client ?? kept ?? clients.value?.[0]);
  const nightly = $derived(picked.nightly ?? client === kept);
  const offer = live(
    async ({ client, limit }: typeof picked) =>
      client && call("learning_offer", { client, limit: limit ?? null }),
    () => ({ client, limit: picked.limit }),
  );
  // Never one that was made for another tool.
  const shown = $derived(!offer.refusal && offer.value?.client === client ? offer.value : undefined);
  const limits = $derived([...new Set([...LIMITS, shown?.plan.limit ?? 2000])].sort((a, b) => a - b));

  async function start() {
    if (shown) await run.start(shown.client, shown.plan.limit, nightly);
  }

  async function setNightly(isOn: boolean) {
    picked.nightly = isOn;
    if (!isOn && client === kept) await call("set_consolidation_model", { choice: null });
  }

  onDestroy(() => run.dismiss());
</script>

{#if client}
  <div class="stack">
    <RunState />
    {#if !run.client}
      <div class="pair">
        <Field label={t("tool")}>
          {#snippet children(control)}
            <Select
              {...control}
              options={(clients.value ?? []).map((value) => ({ value, label: agentName(value) }))}
              bind:value={() => client, (chosen) => (picked.client = chosen)}
            />
          {/snippet}
        </Field>
        <Field label={t("limit")}>
          {#snippet children(control)}
            <Select
              {...control}
              options={limits.map((limit) => ({ value: String(limit), label: number(limit) }))}
              bind:value={
                () => String(shown?.plan.limit ?? 2000), (chosen) => (picked.limit = Number(chosen))
              }
            />
          {/snippet}
        </Field>
      </div>
      <Refused refusal={offer.refusal} />
      {#if shown}
        <Plan offer={shown} />
        <Switch
          label={t("nightly")}
          description={status.value?.endpoint ? t("inPlaceOfModel") : undefined}
          checked={nightly}
          onchange={setNightly}
        />
        {#if shown.plan.sent.length > 0 || (nightly && client !== kept)}
          <div class="row">
            <button type="button" class={["button", { primary: !run.outcome?.proposed }]} onclick={start}>
              <Sparkles size={14} />
              {t("start", { tool: agentName(client) })}
            </button>
          </div>
        {/if}
      {/if}
    {/if}
  </div>
{:else if clients.value}
  {@render otherwise?.()}
{/if}

<style>
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 14px;
  }
</style>
