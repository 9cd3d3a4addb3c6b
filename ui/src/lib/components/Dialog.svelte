<script lang="ts">
  import { onMount, type Snippet } from "svelte";
  import type { DialogAction } from "../dialogs.ts";
  import { rememberFocus } from "../focus.ts";
  import { common } from "../messages.ts";
  import { explain } from "../refusals/explain.ts";
  import type { Task } from "../task.svelte.ts";
  import { announce } from "../toast.svelte.ts";
  import LongWork from "./LongWork.svelte";
  import Refused from "./Refused.svelte";

  interface Props {
    title: string;
    task: Task;
    /** The main button. Its work runs as `task`. */
    action?: DialogAction;
    /** With `null`, the only way out is the main button. */
    dismiss?: string | null;
    wide?: boolean;
    /** Whether closing would lose typed text, so that Escape asks first. */
    isEdited?: boolean;
    onclose: () => void;
    children: Snippet;
    /** A way round the refusal, shown under it. */
    remedy?: Snippet;
  }

  let {
    title,
    task,
    action,
    dismiss = common("cancel"),
    wide = false,
    isEdited = false,
    onclose,
    children,
    remedy,
  }: Props = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;
  /** While the owner is asked whether to discard: the way back to where they were typing. */
  let resume = $state<() => void>();

  onMount(() => {
    const restoreFocus = rememberFocus();
    dialog.showModal();
    const first = dialog.querySelector<HTMLElement>("[data-autofocus]");
    first?.focus();
    // WebKit would put the caret before the words that are there.
    if (
      first instanceof HTMLTextAreaElement ||
      (first instanceof HTMLInputElement && first.type === "text")
    ) {
      first.setSelectionRange(first.value.length, first.value.length);
    }
    return restoreFocus;
  });

  async function submit(event: Event) {
    event.preventDefault();
    if (!action || action.disabled || task.busy) return;
    keepEditing();
    const [{ run }, running, element] = [action, task, dialog];
    await running.run(async () => run());
    // Closed while it worked, the dialog can no longer say what went wrong.
    if (running.refusal && !element.isConnected) announce(explain(running.refusal));
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void submit(event);
    if (event.key !== "Escape" || (dismiss !== null && !isEdited)) return;
    event.preventDefault();
    if (!isEdited || event.repeat) return;
    if (resume) keepEditing();
    else resume = rememberFocus();
  }

  function keepEditing() {
    resume?.();
    resume = undefined;
  }

  /** A next step may have taken away what had the focus, and keys then go to the page. */
  function onstraykey(event: KeyboardEvent) {
    const topmost = [...document.querySelectorAll("dialog[open]")].at(-1);
    if (event.target === document.body && dialog === topmost) onkeydown(event);
  }

  // A browser may close a dialog without asking, on a second Escape for instance.
  function onclosed() {
    if (dismiss === null || isEdited) dialog.showModal();
    else onclose();
  }
</script>

<svelte:window onkeydown={onstraykey} />

<dialog bind:this={dialog} class={{ wide }} aria-labelledby={id} onclose={onclosed} {onkeydown}>
  <form onsubmit={submit} oninput={() => (resume = undefined)} novalidate>
    <h2 {id}>{title}</h2>
    <div class="body stack">{@render children()}</div>
    <footer class="stack">
      <LongWork />
      <Refused refusal={task.refusal} />
      {@render remedy?.()}
      {#if resume}
        <div class="row">
          <strong class="grow" role="alert">{common("discardQuestion")}</strong>
          <button type="button" class="button" onclick={keepEditing} {@attach (button) => button.focus()}>
            {common("keepEditing")}
          </button>
          <button type="button" class="button danger" onclick={onclose}>{common("discard")}</button>
        </div>
      {:else}
        <div class="row">
          {#if dismiss !== null}<button type="button" class="button" onclick={onclose}>{dismiss}</button>{/if}
          {#if action}
            <button
              class={["button", action.danger ? "danger" : "primary"]}
              disabled={action.disabled}
              aria-disabled={task.busy}
            >
              {action.label}
            </button>
          {/if}
        </div>
      {/if}
    </footer>
  </form>
</dialog>

<style>
  dialog {
    --top: min(10vh, max(20px, 50vh - 290px));
    inline-size: 480px;
    max-block-size: none;
    margin-block: var(--top) auto;
  }
  dialog.wide {
    inline-size: 640px;
  }
  form {
    display: flex;
    flex-direction: column;
    max-block-size: calc(100vh - 2 * var(--top));
  }
  h2 {
    padding: 16px 20px 8px;
    font-size: 15px;
    overflow-wrap: anywhere;
  }
  .body {
    --gap: 14px;
    position: relative;
    padding: 4px 20px 18px;
    overflow-y: auto;
  }
  footer {
    padding: 12px 20px;
    border-block-start: 1px solid var(--line);
    background: var(--sunken);
  }
  .row {
    justify-content: flex-end;
  }
</style>
