<!-- @component Lists what undoing an import takes back, and asks. -->
<script lang="ts">
  import { call } from "../lib/api.ts";
  import type { UndoneMemory, UndoPreview } from "../lib/bindings.ts";
  import ConfirmDialog from "../lib/components/ConfirmDialog.svelte";
  import type { Closable } from "../lib/dialogs.ts";
  import { scopeName } from "../memory/describe.ts";
  import { t } from "./messages.ts";

  interface Props extends Closable {
    id: number;
    preview: UndoPreview;
    /** Is told what was done, in words. */
    onundone: (outcome: string) => void;
  }

  let { id, preview, onundone, onclose }: Props = $props();

  const items = (is: (memory: UndoneMemory) => boolean) =>
    preview.memories.filter(is).map(({ fact, scope }) => ({ text: fact, note: scopeName(scope) }));
  const affected = $derived.by(() => {
    const [current, reviewed] = [items((it) => it.is_erased && it.is_current), items((it) => !it.is_erased)];
    const total = preview.undone - current.length - reviewed.length;
    return [
      { label: t("erasedCurrent"), items: current },
      { label: t("erased"), items: items((it) => it.is_erased && !it.is_current), total },
      { label: t("backToReview"), items: reviewed },
    ];
  });

  async function run() {
    const { undone, kept } = await call("undo_import", { import_id: id });
    onundone([t("undone", { count: undone }), ...(kept > 0 ? [t("kept", { count: kept })] : [])].join(" "));
  }
</script>

<ConfirmDialog
  title={t("askUndo")}
  consequence={t("undoMeaning")}
  {affected}
  note={preview.kept > 0 ? t("kept", { count: preview.kept }) : undefined}
  action={{ label: t("takeBack", { count: preview.undone }), run, danger: true }}
  {onclose}
/>
