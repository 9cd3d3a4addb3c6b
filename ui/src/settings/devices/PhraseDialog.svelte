<script lang="ts">
  import CopyButton from "../../lib/components/CopyButton.svelte";
  import Dialog from "../../lib/components/Dialog.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { Task } from "../../lib/task.svelte.ts";

  let { phrase, onclose }: Closable & { phrase: string } = $props();
  let isSaved = $state(false);
  const task = new Task();
</script>

<Dialog
  title="Save your recovery phrase"
  {task}
  action={{ label: "Done", run: onclose, disabled: !isSaved }}
  dismiss={null}
  {onclose}
>
  <p>
    With the sync folder, it restores your memories if every laptop is lost.
    <strong>It is shown only this once.</strong>
  </p>
  <!-- The focus starts here, where a key meant for the last dialog does nothing. -->
  <ol class="code-block" aria-label="Recovery phrase" dir="ltr" tabindex="-1" data-autofocus>
    {#each phrase.split(" ") as word, index (index)}<li>{word}</li>{/each}
  </ol>
  <div class="row"><CopyButton label="Copy phrase" text={phrase} /></div>
  <p class="muted">
    Keep it in a password manager or on paper, away from the folder. Anyone who has both can read your
    memories.
  </p>
  <label class="choice"><input type="checkbox" bind:checked={isSaved} /> I have saved it</label>
</Dialog>

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 8px 12px;
    padding: 16px;
    outline: none;
    counter-reset: word;
    font-size: 14px;
    white-space: nowrap;
  }
  li::before {
    content: counter(word);
    counter-increment: word;
    display: inline-block;
    inline-size: 2ch;
    margin-inline-end: 10px;
    color: var(--muted);
    font-size: 11px;
    text-align: end;
  }
  strong,
  label {
    font-weight: 550;
  }
</style>
