<script lang="ts">
  import type { Detail } from "../lib/bindings.ts";
  import Pane from "../lib/components/Pane.svelte";
  import { openDialog } from "../lib/dialogs.ts";
  import { decide } from "../memory/decide.ts";
  import EditDialog from "../memory/EditDialog.svelte";
  import Fact from "../memory/Fact.svelte";
  import Properties from "../memory/Properties.svelte";
  import Related from "../memory/Related.svelte";
  import RejectDialog from "./RejectDialog.svelte";
  import VerdictButton from "./VerdictButton.svelte";
  import type { Verdicts } from "./verdicts.svelte.ts";

  let { detail, verdicts }: { detail: Detail; verdicts: Verdicts } = $props();
  const approve = (shown: Detail) => verdicts.run(() => decide(shown, { kind: "approve" }));
</script>

<Pane item={detail.memory_id} refusal={verdicts.task.refusal}>
  {#snippet actions()}
    <VerdictButton label="Approve" key="A" primary {verdicts} onchoose={() => approve(detail)} />
    <VerdictButton
      label="Edit"
      key="E"
      {verdicts}
      onchoose={() => openDialog(EditDialog, { purpose: "approve", record: detail })}
    />
    <VerdictButton
      label="Reject"
      key="R"
      {verdicts}
      onchoose={() => openDialog(RejectDialog, { record: detail })}
    />
  {/snippet}
  <Fact record={detail} />
  <Related title="Approving it replaces" records={detail.would_replace} />
  <Properties record={detail} />
</Pane>
