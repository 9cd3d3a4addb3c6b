<!-- @component The tools that can be connected: those found here, and the rest folded away. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { ClientRow } from "../../lib/bindings.ts";
  import { reloadAll } from "../../lib/live.svelte.ts";
  import ClientItem from "./ClientItem.svelte";
  import Disclosure from "./Disclosure.svelte";
  import { t } from "./messages.ts";
  import type { Roster } from "./roster.ts";

  const LOOK_AGAIN_AFTER = 2000;

  let { agents, clients }: Roster = $props();
  // Connecting a tool makes its folder. Its row must not jump from under the pointer then.
  let folded = $state(untrack(notFound));

  const found = $derived(clients.filter(({ client }) => !folded.includes(client)));
  const others = $derived(clients.filter(({ client }) => folded.includes(client)));

  // The editor in which a file is mended may keep the focus.
  const hasBroken = $derived(clients.some(({ standing }) => standing.kind === "broken"));
  $effect(() => {
    if (!hasBroken) return;
    const timer = setInterval(() => void reloadAll(), LOOK_AGAIN_AFTER);
    return () => clearInterval(timer);
  });

  function notFound() {
    return clients.filter((row) => !row.is_found).map((row) => row.client);
  }

  async function lookAgain() {
    await reloadAll();
    folded = notFound();
  }
</script>

<!-- The vault says nothing when a tool's own files change, as when a mistake in one is mended. -->
<svelte:window onfocus={reloadAll} />

{#snippet item(row: ClientRow)}
  <ClientItem {row} granted={agents.find(({ agent_id }) => agent_id === row.client)?.write_profile} />
{/snippet}

<ul class="card divided">
  {#each found as row (row.client)}
    {@render item(row)}
  {:else}
    <li class="row">
      <p class="muted grow">{t("noneFound")}</p>
      <button class="button" onclick={lookAgain}>{t("lookAgain")}</button>
    </li>
  {/each}
</ul>
{#if others.length > 0}
  <Disclosure label={t("notFound", { count: others.length })}>
    <ul class="card divided">
      {#each others as row (row.client)}{@render item(row)}{/each}
    </ul>
  </Disclosure>
{/if}
