<script lang="ts">
  import type { Pair } from "../lib/bindings.ts";
  import Notice from "../lib/components/Notice.svelte";
  import ActionPane from "../memory/ActionPane.svelte";
  import type { Action } from "../memory/actions.ts";
  import { decide } from "../memory/decide.svelte.ts";
  import { targetOf } from "../memory/describe.ts";
  import Fact from "../memory/Fact.svelte";
  import Properties from "../memory/Properties.svelte";
  import Related from "../memory/Related.svelte";
  import type { Verdicts } from "../memory/verdicts.svelte.ts";
  import { t } from "./pair-messages.ts";

  let { pair, verdicts }: { pair: Pair; verdicts: Verdicts } = $props();
  const { older, newer, relation } = $derived(pair);

  const actions: Action[] = $derived([
    {
      label: t("keepNewer"),
      keys: "a",
      place: "primary",
      run: () => decide([newer], { kind: "replace", old: targetOf(older) }),
    },
    {
      label: t("keepBoth"),
      keys: "b",
      place: "main",
      run: () => decide([newer], { kind: "keep_both", others: [older.memory_id] }),
    },
    {
      label: t("keepOlder"),
      keys: "o",
      place: "main",
      run: () => decide([older], { kind: "replace", old: targetOf(newer) }),
    },
  ]);
</script>

<ActionPane item={newer.memory_id + older.memory_id} {actions} {verdicts}>
  <Fact record={newer} />
  <Related title={t("older")} records={[older]} against={newer.fact} />
  <Notice tone="info">{t(relation === "updates" ? "untilSettled" : "bothServed")}</Notice>
  <Properties record={newer} />
</ActionPane>
