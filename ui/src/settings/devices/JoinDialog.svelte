<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { Meeting } from "../../lib/bindings.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import TextField from "../../lib/components/TextField.svelte";
  import { type Closable, openDialog } from "../../lib/dialogs.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { announce } from "../../lib/toast.svelte.ts";
  import ApartDialog from "./ApartDialog.svelte";
  import PairDialog from "./keeping/PairDialog.svelte";
  import KeyFileOffer from "./KeyFileOffer.svelte";
  import { t } from "./messages.ts";

  let { onclose }: Closable = $props();
  let ticket = $state("");
  let meeting = $state.raw<Meeting>();
  const task = new Task();

  async function run() {
    meeting = await call("knock", { ticket });
  }

  async function finish({ name }: Meeting) {
    // Asked only now, since the other laptop's relay comes with pairing.
    // The ticket is spent, so a failure here must not look like one of pairing.
    const status = await call("service_status", {}).catch(() => undefined);
    if (status?.relay.kind === "off" && !status.folder) openDialog(ApartDialog, { pairedWith: name });
    else announce(t("paired", { name }));
    onclose();
  }
</script>

{#if meeting}
  {const met = $derived(meeting)}
  <PairDialog {meeting} onpaired={() => finish(met)} {onclose} />
{:else}
  <Dialog
    title={t("joinTitle")}
    {task}
    action={{ label: task.busy ? t("joining") : t("join"), run, disabled: !ticket.trim() }}
    {onclose}
  >
    <p>
      {t("joinIntro")}
    </p>
    <TextField label={t("codeOrTicket")} hint={t("joinHint")} first bind:value={ticket} />
    {#snippet remedy()}<KeyFileOffer {task} retry={run} />{/snippet}
  </Dialog>
{/if}
