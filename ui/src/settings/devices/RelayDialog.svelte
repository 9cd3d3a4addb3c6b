<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "../../lib/api.ts";
  import type { Relay } from "../../lib/bindings.ts";
  import Choices from "../../lib/components/Choices.svelte";
  import Dialog from "../../lib/components/Dialog.svelte";
  import TextField from "../../lib/components/TextField.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { RELAY_MEANINGS, RELAYS, WHAT_A_RELAY_SEES } from "../../lib/labels.ts";
  import { Task } from "../../lib/task.svelte.ts";

  /** `relay` is the choice that it opens on. */
  let { relay, onclose }: Closable & { relay: Relay } = $props();
  const before = untrack(() => relay);
  let kind = $state(before.kind);
  let url = $state(before.kind === "own" ? before.url : "");
  const task = new Task();

  async function run() {
    await call("set_relay", { relay: kind === "own" ? { kind, url } : { kind } });
    onclose();
  }
</script>

<Dialog
  title="Sync through a relay"
  {task}
  action={{ label: "Save", run, disabled: kind === "own" && !url.trim() }}
  {onclose}
>
  <p>A relay connects laptops on different networks while both are on. This holds for all paired laptops.</p>
  <Choices label="Relay" labels={RELAYS} meanings={RELAY_MEANINGS} bind:value={kind} />
  {#if kind === "own"}
    <TextField label="Relay's address" placeholder="https://relay.example.org" bind:value={url} />
  {/if}
  <p class="muted small">{WHAT_A_RELAY_SEES}</p>
</Dialog>
