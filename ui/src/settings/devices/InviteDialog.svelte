<script lang="ts">
  import { onMount } from "svelte";
  import { call } from "../../lib/api.ts";
  import type { Invitation, Peer } from "../../lib/bindings.ts";
  import CopyButton from "../../lib/components/CopyButton.svelte";
  import Dialog from "../../lib/components/Dialog.svelte";
  import Notice from "../../lib/components/Notice.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { duration } from "../../lib/format.ts";
  import { live } from "../../lib/live.svelte.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import KeyFileOffer from "./KeyFileOffer.svelte";

  /** `peers` are those paired before the invitation. */
  let { peers, onclose }: Closable & { peers: Peer[] } = $props();
  let invitation = $state.raw<Invitation>();
  let hasRunOut = $state(false);
  const task = new Task();

  const devices = live(() => call("devices", {}));
  const newcomer = $derived(
    devices.value?.find(
      ({ this_device, device_id }) => !this_device && !peers.some((peer) => peer.device_id === device_id),
    ),
  );

  async function invite() {
    invitation = await call("invite", {});
    hasRunOut = false;
  }

  onMount(() => void task.run(invite));

  $effect(() => {
    if (!invitation) return;
    const timer = setTimeout(() => (hasRunOut = true), invitation.valid_for_seconds * 1000);
    return () => clearTimeout(timer);
  });

  const action = $derived.by(() => {
    if (task.refusal) return { label: "Try again", run: invite };
    return hasRunOut && !newcomer ? { label: "New invitation", run: invite } : undefined;
  });
</script>

<Dialog title="Invite a laptop" {task} {action} dismiss={newcomer ? "Done" : "Close"} {onclose}>
  {#if newcomer}
    <Notice tone="success" title="{newcomer.name} has joined">
      The two now sync by themselves whenever they can reach each other.
    </Notice>
  {:else if hasRunOut}
    <Notice tone="warning" title="The invitation has run out">
      Make a new one when the other laptop is ready.
    </Notice>
  {:else if invitation}
    {#if invitation.code}
      <p>On the other laptop, open Settings > Devices, choose Join and type this code.</p>
      <div class="code code-block" role="group" aria-label="Code">
        <strong dir="ltr">{invitation.code}</strong>
        <p class="muted">For laptops on the same network. Three wrong tries cancel it.</p>
      </div>
      <p>Or paste this ticket there instead.</p>
    {:else}
      <p>On the other laptop, open Settings > Devices, choose Join and paste this ticket.</p>
    {/if}
    <textarea
      class="input code-block"
      aria-label="Ticket"
      dir="ltr"
      rows="3"
      readonly
      value={invitation.ticket}
      onfocus={(event) => event.currentTarget.select()}></textarea>
    <div class="row">
      <CopyButton label="Copy ticket" text={invitation.ticket} />
      <span class="muted" role="status">Waiting for the other laptop…</span>
    </div>
    <p class="muted small">
      {invitation.code ? "The invitation" : "It"} works once, for {duration(invitation.valid_for_seconds)}.
      Whoever uses it gets all your memories, so send it only to yourself.
    </p>
  {:else if task.refusal}
    <p class="muted">No invitation could be made.</p>
  {:else}
    <p class="muted" role="status">Making an invitation. If your keyring asks to be unlocked, unlock it.</p>
  {/if}
  {#snippet remedy()}<KeyFileOffer {task} retry={invite} />{/snippet}
</Dialog>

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
