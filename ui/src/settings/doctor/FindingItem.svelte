<script lang="ts">
  import type { Finding } from "../../lib/bindings.ts";
  import { go } from "../../lib/navigation.svelte.ts";
  import { explain } from "../../lib/refusals/explain.ts";
  import { found, REMEDIES } from "./findings/messages.ts";
  import { CHECKS, OPEN } from "./messages.ts";
  import { placeToMend } from "./places.ts";
  import StatusIcon from "./StatusIcon.svelte";

  let { finding, hasScreens }: { finding: Finding; hasScreens: boolean } = $props();
  const title = $derived(finding.client ? finding.title : CHECKS[finding.check]);
  const place = $derived(hasScreens && finding.remedy ? placeToMend(finding) : undefined);
</script>

<li aria-label={title}>
  <StatusIcon status={finding.status} />
  <div class={finding.remedy ? "problem" : "brief"}>
    <h3><bdi>{title}</bdi></h3>
    <p class="muted">{found(finding.code, { count: finding.count ?? 0 })}</p>
    {#if typeof finding.detail === "string"}
      <pre class="code-block" lang="en" dir="ltr">{finding.detail}</pre>
    {:else if finding.detail}
      <p class="written">{explain(finding.detail)}</p>
    {/if}
    {#if finding.remedy}<p class="remedy">{REMEDIES[finding.code] ?? finding.remedy}</p>{/if}
  </div>
  {#if place}
    <button type="button" class="button" onclick={() => go(place)}>
      {OPEN[place]}
    </button>
  {/if}
</li>

<style>
  li {
    display: flex;
    align-items: start;
    gap: 10px;
  }
  div {
    display: grid;
    flex: 1;
    min-inline-size: 0;
  }
  .problem {
    gap: 2px;
  }
  .brief {
    grid-template-columns: 144px minmax(0, 1fr);
    gap: 12px;
  }
  .brief h3 {
    font-weight: 500;
  }
  .remedy {
    margin-block-start: 4px;
  }
  pre {
    justify-self: start;
    margin-block-start: 4px;
    padding: 6px 10px;
    border-radius: var(--radius);
  }
  button {
    margin-inline-start: 8px;
  }
</style>
