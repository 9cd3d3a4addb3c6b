<script lang="ts">
  import { call } from "../../lib/api.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import TextField from "../../lib/components/TextField.svelte";
  import { type Closable, openDialog } from "../../lib/dialogs.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { announce } from "../../lib/toast.svelte.ts";
  import ApartDialog from "./ApartDialog.svelte";
  import KeyFileOffer from "./KeyFileOffer.svelte";

  let { onclose }: Closable = $props();
  let ticket = $state("");
  const task = new Task();

  async function run() {
    const { name } = await call("join", { ticket });
    // Asked only now, since the other laptop's relay comes with pairing.
    const { relay, folder } = await call("service_status", {});
    if (relay.kind === "off" && !folder) openDialog(ApartDialog, { pairedWith: name });
    else announce(`Paired with ${name}.`);
    onclose();
  }
</script>

<Dialog
  title="Join another laptop"
  {task}
  action={{ label: task.busy ? "Joining…" : "Join", run, disabled: !ticket.trim() }}
  {onclose}
>
  <p>
    On the other laptop, open Settings > Devices and choose Invite. Type its code here, or paste its ticket.
  </p>
  <TextField
    label="Code or ticket"
    hint="Each laptop gets all the other's memories, so use only an invitation of your own."
    first
    bind:value={ticket}
  />
  {#snippet remedy()}<KeyFileOffer {task} retry={run} />{/snippet}
</Dialog>
