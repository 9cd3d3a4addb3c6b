<script lang="ts">
  import type { Detail } from "../lib/bindings.ts";
  import Pane from "../lib/components/Pane.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import { decide } from "../memory/decide.ts";
  import EditDialog from "../memory/EditDialog.svelte";
  import Fact from "../memory/Fact.svelte";
  import Properties from "../memory/Properties.svelte";
  import StaleNotice from "../memory/StaleNotice.svelte";
  import VerdictButton from "./VerdictButton.svelte";
  import type { Verdicts } from "./verdicts.svelte.ts";

  let { detail, verdicts }: { detail: Detail; verdicts: Verdicts } = $props();
  const settle = (shown: Detail, kind: "reverify" | "retire") => verdicts.run(() => decide(shown, { kind }));
</script>

<Pane item={detail.memory_id} refusal={verdicts.task.refusal}>
  {#snippet actions()}
    <VerdictButton
      label="Still true"
      key="A"
      primary
      {verdicts}
      onchoose={() => settle(detail, "reverify")}
    />
    <VerdictButton
      label="Correct"
      key="E"
      {verdicts}
      onchoose={() => openDialog(EditDialog, { purpose: "correct", record: detail })}
    />
    <VerdictButton label="Retire" key="R" {verdicts} onchoose={() => settle(detail, "retire")} />
  {/snippet}
  <Fact record={detail} />
  <StaleNotice record={detail} />
  <Properties record={detail} />
</Pane>
