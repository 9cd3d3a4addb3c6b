<!-- @component Chooses the model that consolidation uses, and says what would be sent where. -->
<script lang="ts">
  import { agentName } from "../../lib/agents.ts";
  import { call } from "../../lib/api.ts";
  import type { ConsolidationStatus, ModelChoice } from "../../lib/bindings.ts";
  import Choices from "../../lib/components/Choices.svelte";
  import Dialog from "../../lib/components/Dialog.svelte";
  import Field from "../../lib/components/Field.svelte";
  import Notice from "../../lib/components/Notice.svelte";
  import TextField from "../../lib/components/TextField.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { live } from "../../lib/live.svelte.ts";
  import { common } from "../../lib/messages.ts";
  import { explain } from "../../lib/refusals/explain.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { announce } from "../../lib/toast.svelte.ts";
  import { t as ofLearning } from "../learn/messages.ts";
  import { t, WRITER_MEANINGS, WRITERS } from "./messages.ts";

  let { onclose }: Closable = $props();
  let status = $state.raw<ConsolidationStatus>();
  let writer = $state<keyof typeof WRITERS>();
  let url = $state("");
  let model = $state("");
  let key = $state("");
  const task = new Task();

  void task.run(async () => {
    status = await call("consolidation_status", {});
    if (!status.client) writer = status.endpoint ? "model" : "rules";
    url = status.endpoint?.url ?? "";
    model = status.endpoint?.model ?? "";
  });

  const SENT = {
    this_laptop: "sentHere",
    forwarded: "sentOn",
    remote: "sentAway",
    remote_unencrypted: "sentAway",
  } as const;
  const destination = live(
    (typed: { url: string; model: string }) => call("model_destination", typed),
    () => ({ url, model }),
  );
  const host = $derived(/^https?:\/\/(?:[^/]*@)?(?<host>[^/?#]+)/i.exec(url.trim())?.groups?.host);
  const hasKey = $derived(Boolean(status?.endpoint?.key_name) && url.trim() === status?.endpoint?.url);
  const choice: ModelChoice | null = $derived(
    writer === "model"
      ? { url, model, key: key || undefined, timeout_seconds: status?.endpoint?.timeout_seconds }
      : null,
  );

  async function save() {
    await call("set_consolidation_model", { choice });
    announce(choice ? t("usesModel", { model }) : t("usesRules"));
    onclose();
  }

  async function checkAndSave() {
    if (choice) await call("check_consolidation_model", { choice });
    await save();
  }

  const action = $derived({
    label: common(task.busy && status ? "working" : "save"),
    run: checkAndSave,
    disabled: !writer || (writer === "model" && !(url.trim() && model.trim())),
  });
</script>

<Dialog title={t("title")} {task} {action} {onclose}>
  {#if status?.problem}
    <Notice tone="warning" title={t("lastFailed")}><p>{explain(status.problem)}</p></Notice>
  {/if}
  {#if status?.client}
    <Notice tone="info">
      <p>{ofLearning("readsNightly", { tool: agentName(status.client.client) })}</p>
    </Notice>
  {/if}
  <Choices label={t("title")} labels={WRITERS} meanings={WRITER_MEANINGS} bind:value={writer} />
  {#if writer === "model"}
    <div class="pair">
      <TextField label={t("address")} placeholder="http://localhost:11434/v1" bind:value={url} />
      <TextField label={t("model")} placeholder="llama3.2" bind:value={model} />
    </div>
    {#if host && destination.value}
      <Notice tone={destination.value === "this_laptop" ? "info" : "warning"}>
        <p>
          {t(SENT[destination.value], { host })}
          {#if destination.value === "remote_unencrypted"}{t("unencrypted")}{/if}
        </p>
      </Notice>
    {/if}
    <Field label={t("key")} hint={t("keyHint")}>
      {#snippet children(control)}
        <input
          {...control}
          class="input"
          type="password"
          autocomplete="off"
          placeholder={hasKey ? t("keySaved") : undefined}
          bind:value={key}
        />
      {/snippet}
    </Field>
  {/if}
  {#snippet remedy()}
    {#if task.refusal?.error_code === "ENDPOINT_FAILED"}
      <button type="button" class="button" onclick={() => task.run(save)}>{t("saveAnyway")}</button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .pair {
    display: grid;
    grid-template-columns: 3fr 2fr;
    gap: 14px;
  }
</style>
