<script lang="ts">
  import { shortcutOf } from "../lib/keys.ts";
  import type { Verdicts } from "./verdicts.svelte.ts";

  interface Props {
    label: string;
    key?: string;
    primary?: boolean;
    verdicts: Verdicts;
    onchoose: () => void;
  }

  let { label, key, primary = false, verdicts, onchoose }: Props = $props();

  // A held key, or the second half of a double click, would decide on the next item unread.
  function choose(event: Event, isRepeat: boolean) {
    event.preventDefault();
    if (!isRepeat && !verdicts.isPaused) onchoose();
  }

  function onkeydown(event: KeyboardEvent) {
    const isPressed = key !== undefined && shortcutOf(event) === key.toLowerCase();
    if (isPressed) choose(event, event.repeat);
  }
</script>

<svelte:window {onkeydown} />

<button
  class={["button", { primary }]}
  aria-keyshortcuts={key}
  aria-disabled={verdicts.isPaused}
  onclick={(event) => choose(event, event.detail > 1)}
  onkeydown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
>
  {label}
  {#if key}<kbd aria-hidden="true">{key}</kbd>{/if}
</button>

<style>
  /* Most pauses end before this shows, so the buttons do not blink. */
  button[aria-disabled="true"] {
    transition: opacity 100ms 150ms;
  }
</style>
