<script lang="ts">
  import { onDestroy, onMount } from "svelte";
  import { call } from "../../lib/api.ts";
  import type { Invitation, Meeting, Peer } from "../../lib/bindings.ts";
  import CopyButton from "../../lib/components/CopyButton.svelte";
  import Dialog from "../../lib/components/Dialog.svelte";
  import Notice from "../../lib/components/Notice.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { duration } from "../../lib/format.ts";
  import { live } from "../../lib/live.svelte.ts";
  import { common } from "../../lib/messages.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import PairDialog from "./keeping/PairDialog.svelte";
  import KeyFileOffer from "./KeyFileOffer.svelte";
  import { t } from "./messages.ts";

  /** `peers` are those paired before the invitation. */
  let { peers, onclose }: Closable & { peers: Peer[] } = $props();
  let invitation = $state.raw<Invitation>();
  let hasRunOut = $state(false);
  /** The laptop that has used the invitation, until the two are paired. */
  let meeting = $state.raw<Meeting>();
  let isClosed = false;
  const task = new Task();

  const devices = live(() => call("devices", {}));
  const cancelled = live(
    async (code) => (code && (await call("is_code_cancelled", {})) ? code : undefined),
    () => invitation?.code,
  );
  const isCodeCancelled = $derived(cancelled.value !== undefined && cancelled.value === invitation?.code);
  const waiting = live(
    async (isOpen) => (isOpen ? call("meeting", {}) : null),
    () => invitation !== undefined,
  );
  $effect(() => {
    if (waiting.value) meeting = waiting.value;
  });
  const newcomer = $derived(
    devices.value?.find(
      ({ this_device, device_id }) => !this_device && !peers.some((peer) => peer.device_id === device_id),
    ),
  );

  async function invite() {
    invitation = await call("invite", {});
    hasRunOut = false;
    if (isClosed) cancel();
  }

  function cancel() {
    // It fails only if the service has stopped, which ends the invitation too.
    if (invitation) call("cancel_invitation", { ticket: invitation.ticket }).catch(() => undefined);
  }

  onDestroy(() => {
    isClosed = true;
    cancel();
  });

  onMount(() => void task.run(invite));

  $effect(() => {
    if (!invitation) return;
    const timer = setTimeout(() => (hasRunOut = true), invitation.valid_for_seconds * 1000);
    return () => clearTimeout(timer);
  });

  const action = $derived.by(() => {
    if (task.refusal) return { label: common("tryAgain"), run: invite };
    return (hasRunOut || isCodeCancelled) && !newcomer
      ? { label: t("newInvitation"), run: invite }
      : undefined;
  });
</script>

{#if meeting}
  <PairDialog {meeting} onpaired={() => void (meeting = undefined)} {onclose} />
{:else}
  <Dialog
    title={t("inviteTitle")}
    {task}
    {action}
    dismiss={newcomer ? common("done") : common("cancel")}
    {onclose}
  >
    {#if newcomer}
      <Notice tone="success" title={t("hasJoined", { name: newcomer.name })}>
        {t("joinedMeaning")}
      </Notice>
    {:else if hasRunOut}
      <Notice tone="warning" title={t("ranOut")}>
        {t("ranOutHelp")}
      </Notice>
    {:else if invitation}
      {#if isCodeCancelled}
        <Notice tone="warning" title={t("codeCancelled")}>{t("codeCancelledHelp")}</Notice>
      {:else if invitation.code}
        <p>{t("typeCode")}</p>
        <div class="code code-block" role="group" aria-label={t("code")}>
          <strong dir="ltr">{invitation.code}</strong>
          <p class="muted">{t("codeLimits")}</p>
        </div>
        <p>{t("orPaste")}</p>
      {:else}
        <p>{t("pasteTicket")}</p>
      {/if}
      <textarea
        class="input code-block"
        aria-label={t("ticket")}
        dir="ltr"
        rows="3"
        readonly
        value={invitation.ticket}
        onfocus={(event) => event.currentTarget.select()}></textarea>
      <div class="row">
        <CopyButton label={t("copyTicket")} text={invitation.ticket} />
        <span class="muted" role="status">{t("waitingForOther")}</span>
      </div>
      <p class="muted small">
        {t("worksOnce", {
          given: invitation.code && !isCodeCancelled ? "code" : "ticket",
          time: duration(invitation.valid_for_seconds),
        })}
        {t("closingCancels")}
      </p>
    {:else if task.refusal}
      <p class="muted">{t("noInvitation")}</p>
    {:else}
      <p class="muted" role="status">{t("makingInvitation")}</p>
    {/if}
    {#snippet remedy()}<KeyFileOffer {task} retry={invite} />{/snippet}
  </Dialog>
{/if}

<style>
  .code {
    padding-block: 14px;
    font: inherit;
    text-align: center;
    white-space: normal;
  }
  .code strong {
    font: 600 32px/1.4 var(--mono);
    letter-spacing: 0.08em;
  }
  .code p {
    font-size: 12px;
  }
  textarea {
    flex: none;
    resize: none;
    word-break: break-all;
  }
</style>
