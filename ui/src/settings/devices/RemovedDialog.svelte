<script lang="ts">
  import type { Unpaired } from "../../lib/bindings.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { common } from "../../lib/messages.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { t } from "./messages.ts";

  interface Props extends Closable {
    removal: Unpaired;
  }

  let { removal, onclose }: Props = $props();
  const name = $derived(removal.name);
</script>

<Dialog title={t("removedTitle", { name })} task={new Task()} dismiss={common("close")} {onclose}>
  {#if removal.missed_folder}<p>{t("missedFolder", { name })}</p>{/if}
  {#if removal.revoked_phrase}<p>{t("phraseRevoked", { name })}</p>{/if}
</Dialog>
