<script lang="ts">
  import Keys from "../lib/components/Keys.svelte";
  import type { Action } from "./actions.ts";
  import type { Verdicts } from "./verdicts.svelte.ts";

  let { action, verdicts }: { action: Action; verdicts: Verdicts } = $props();
  const LOOKS = { primary: "primary", main: "", footer: "compact quiet" };
</script>

<button
  class={["button", action.place ? LOOKS[action.place] : "compact"]}
  aria-keyshortcuts={action.keys}
  aria-disabled={verdicts.isPaused}
  onclick={() => verdicts.run(action.run)}
>
  {action.label}
  {#if action.keys}<Keys keys={action.keys} />{/if}
</button>

<style>
  /* Most pauses end before this shows, so the buttons do not blink. */
  button[aria-disabled="true"] {
    transition: opacity 100ms 150ms;
  }
</style>
