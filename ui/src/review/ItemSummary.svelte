<!-- @component The item under the cursor, with the warnings that skimming a selection must not miss. -->
<script lang="ts">
  import AdviceList from "../import/AdviceList.svelte";
  import type { Waiting } from "../lib/bindings.ts";
  import Fact from "../memory/Fact.svelte";
  import Related from "../memory/Related.svelte";
  import { appraising } from "./appraisal.ts";
  import { t } from "./messages.ts";

  let { item }: { item: Waiting } = $props();
  const id = $derived(item.memory_id);
  const appraised = appraising(() => id);
  const appraisal = $derived(appraised());
</script>

<Fact record={item} />
{#if appraisal}
  <Related title={t("similar")} records={appraisal.similar} against={item.fact} />
  <AdviceList advice={appraisal.advice} />
{/if}
