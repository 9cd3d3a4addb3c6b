<!-- @component Current facts that may disagree or repeat, beside the pair to settle. -->
<script lang="ts">
  import Scale from "@lucide/svelte/icons/scale";
  import { call } from "../lib/api.ts";
  import type { Pair } from "../lib/bindings.ts";
  import { useCommands } from "../lib/commands.svelte.ts";
  import Empty from "../lib/components/Empty.svelte";
  import Loaded from "../lib/components/Loaded.svelte";
  import { live } from "../lib/live.svelte.ts";
  import { common } from "../lib/messages.ts";
  import { Cursor } from "../memory/cursor.svelte.ts";
  import { useUndo } from "../memory/decide.svelte.ts";
  import ListAndPane from "../memory/ListAndPane.svelte";
  import MemoryRow from "../memory/MemoryRow.svelte";
  import { t as shared } from "../memory/messages.ts";
  import { Verdicts } from "../memory/verdicts.svelte.ts";
  import { t } from "./pair-messages.ts";
  import PairPane from "./PairPane.svelte";
  import { PAGE } from "./queue.ts";

  const loaded = live(() => call("pairs", { limit: PAGE }));
  const pairs = $derived(loaded.value ?? []);
  const cursor = new Cursor(
    () => pairs.map(({ newer }) => newer),
    () => [],
  );
  const shown = $derived(pairs.find(({ newer }) => newer === cursor.nearest));
  const verdicts = new Verdicts(
    () => loaded.value,
    () => (shown ? [shown.newer, shown.older] : []),
  );

  $effect(() => {
    if (shown) cursor.id = shown.newer.memory_id;
  });

  useUndo((id) => (cursor.id = id));
  useCommands(() => (pairs.length > 0 ? cursor.commands() : []));
</script>

<Loaded from={loaded}>
  {#if pairs.length === 0}
    <Empty icon={Scale} title={t("nothing")}>{t("nothingHelp")}</Empty>
  {:else}
    <ListAndPane
      label={t("view")}
      rows={pairs}
      keyOf={({ newer }: Pair) => newer.memory_id}
      current={shown?.newer.memory_id}
      hints={[
        { keys: ["ArrowUp", "ArrowDown"], label: shared("move") },
        { keys: ["u"], label: common("undo") },
      ]}
    >
      {#snippet row({ newer, relation }: Pair)}
        <MemoryRow
          record={newer}
          {cursor}
          note={t(relation === "updates" ? "updatesOne" : "repeatsOne")}
          at={newer.created_at}
          tickable={false}
        />
      {/snippet}
      {#snippet pane()}
        {#if shown}<PairPane pair={shown} {verdicts} />{/if}
      {/snippet}
    </ListAndPane>
  {/if}
</Loaded>
