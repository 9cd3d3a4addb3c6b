<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { useCommands } from "../lib/commands.svelte.ts";
  import Keys from "../lib/components/Keys.svelte";
  import LongWork from "../lib/components/LongWork.svelte";
  import { longWork } from "../lib/long-work.svelte.ts";
  import { currentToast, dismissToast, runToastAction } from "../lib/toast.svelte.ts";
  import { t } from "./messages.ts";

  const PLAIN_MILLISECONDS = 5000;
  const ACTION_MILLISECONDS = 20_000;

  const toast = $derived(currentToast());
  /** It stays while the pointer or the focus is on it. */
  let heldToast = $state.raw<typeof toast>();
  const hold = () => (heldToast = toast);
  const release = () => (heldToast = undefined);

  $effect(() => {
    if (!toast || toast === heldToast) return;
    const timer = setTimeout(dismissToast, toast.action ? ACTION_MILLISECONDS : PLAIN_MILLISECONDS);
    return () => clearTimeout(timer);
  });

  useCommands(() => (toast?.action ? [{ ...toast.action, run: runToastAction }] : []), "everywhere");
</script>

<div
  class="place"
  role="status"
  onpointerenter={hold}
  onpointerleave={release}
  onfocusin={hold}
  onfocusout={release}
>
  {#if longWork()}<div class="toast work"><LongWork /></div>{/if}
  {#if toast}
    <div class="toast row">
      <span class="written">{toast.message}</span>
      {#if toast.action}
        {const { label, keys } = $derived(toast.action)}
        <button class="button compact" aria-keyshortcuts={keys} onclick={runToastAction}>
          {label}
          {#if keys}<Keys {keys} />{/if}
        </button>
      {/if}
      <button class="button compact quiet muted" aria-label={t("dismiss")} onclick={dismissToast}>
        <X size={14} />
      </button>
    </div>
  {/if}
</div>

<style>
  .place {
    position: fixed;
    inset-block-end: 14px;
    inset-inline-start: 14px;
    z-index: 2;
    display: grid;
    gap: 8px;
    max-inline-size: 440px;
  }
  .toast {
    padding-block: 7px;
    padding-inline: 14px 6px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow-large);
  }
  .work {
    padding: 10px 14px;
  }
  /* An open dialog shows it itself. */
  :global(body:has(dialog[open])) .work {
    display: none;
  }
</style>
