<!-- @component Says that the actions now take every ticked memory, and how to let go of them. -->
<script lang="ts">
  import AffectedList from "../lib/components/AffectedList.svelte";
  import Keys from "../lib/components/Keys.svelte";
  import type { Cursor } from "./cursor.svelte.ts";
  import { t } from "./messages.ts";
  import { RISKS, t as risky } from "./risks.ts";

  let { cursor }: { cursor: Cursor } = $props();
  const leftOut = $derived(
    cursor.ticked.flatMap(({ fact, risks }) =>
      risks ? { text: fact, note: risks.map((risk) => RISKS[risk]).join(" · ") } : [],
    ),
  );
</script>

<div class="row">
  <div class="grow" role="status">
    <h2>{t("countSelected", { count: cursor.ticked.length })}</h2>
    <p class="small">{t("selectionHelp")}</p>
  </div>
  <button class="button compact" aria-keyshortcuts="Escape" onclick={() => cursor.clear()}>
    {t("clearSelection")}
    <Keys keys="Escape" />
  </button>
</div>
<AffectedList label={risky("leftOut", { count: leftOut.length })} items={leftOut} />

<style>
  .row {
    gap: 12px;
    padding: 12px 14px;
    border-radius: var(--radius-large);
    background: var(--accent-wash);
  }
  h2 {
    font-size: 15px;
  }
</style>
