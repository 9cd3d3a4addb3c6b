<script lang="ts">
  import type { Unpaired } from "../../lib/bindings.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { common } from "../../lib/messages.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { t } from "./messages.ts";
  import { useFolder } from "./use-folder.ts";

  interface Props extends Closable {
    removal: Unpaired;
    /** The sync folder, if this laptop uses one. */
    path: string | undefined;
  }

  let { removal, path, onclose }: Props = $props();
  const { name, revoked_phrase, missed_folder } = $derived(removal);

  async function makePhrase(path: string) {
    await useFolder({ path, new_phrase: true });
    onclose();
  }

  const action = $derived(
    path && revoked_phrase && !missed_folder
      ? { label: t("makeNewPhrase"), run: () => makePhrase(path) }
      : undefined,
  );
</script>

<Dialog title={t("removedTitle", { name })} task={new Task()} {action} dismiss={common("close")} {onclose}>
  {#if missed_folder}<p>{t("missedFolder", { name })}</p>{/if}
  {#if revoked_phrase}
    <p>{t("phraseRevoked", { name })}</p>
    <p class="muted">{t("noPhraseMeaning")}</p>
  {/if}
</Dialog>
