<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { refusalOf } from "../lib/api.ts";
  import { shortcutOf } from "../lib/keys.ts";
  import { reloadAll } from "../lib/live.svelte.ts";
  import { announce, currentToast, dismissToast } from "../lib/toast.svelte.ts";

  const PLAIN_MILLISECONDS = 5000;
  const UNDOABLE_MILLISECONDS = 20_000;

  const toast = $derived(currentToast());

  $effect(() => {
    if (!toast) return;
    const timer = setTimeout(dismissToast, toast.undo ? UNDOABLE_MILLISECONDS : PLAIN_MILLISECONDS);
    return () => clearTimeout(timer);
  });

  async function undo() {
    const work = toast?.undo;
    if (!work) return;
    dismissToast();
    await work().catch((thrown: unknown) => announce(refusalOf(thrown).message));
    await reloadAll();
  }
</script>

<svelte:window onkeydown={(event: KeyboardEvent) => shortcutOf(event) === "u" && undo()} />

<div class="place" role="status">
  {#if toast}
    <div class="toast row">
      <span>{toast.message}</span>
      {#if toast.undo}
        <button class="button compact" aria-keyshortcuts="U" onclick={undo}>
          Undo <kbd aria-hidden="true">U</kbd>
        </button>
      {/if}
      <button class="button compact quiet muted" aria-label="Dismiss" onclick={dismissToast}>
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
</style>
