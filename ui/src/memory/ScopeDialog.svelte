<script lang="ts">
  import type { MemoryRecord, Scope } from "../lib/bindings.ts";
  import Dialog from "../lib/components/Dialog.svelte";
  import type { Closable } from "../lib/dialogs.ts";
  import { SCOPE_MEANINGS } from "../lib/labels.ts";
  import { knownProjects } from "../lib/overview.svelte.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { scopeKey, scopeName } from "./describe.ts";
  import { t } from "./messages.ts";
  import QuickChoices from "./QuickChoices.svelte";
  import { decideOrAsk } from "./side-effects.ts";

  interface Props extends Closable {
    records: MemoryRecord[];
    onsaved?: (record: MemoryRecord) => void;
  }

  let { records, onsaved, onclose }: Props = $props();
  const task = new Task();
  // Taken once, so that no project that arrives can change what a digit means.
  const scopes: Scope[] = [
    { scope: "GLOBAL_USER" },
    { scope: "CROSS_PROJECT_WORKFLOW" },
    ...knownProjects().map(({ project_id }) => ({ scope: "PROJECT" as const, project_id })),
  ];
  const elsewhere = (scope: Scope) => records.filter((record) => scopeKey(record.scope) !== scopeKey(scope));
  const choices = $derived(
    scopes.map((value) => ({
      value,
      label: scopeName(value),
      note: "project_id" in value ? value.project_id : SCOPE_MEANINGS[value.scope],
      isPresent: elsewhere(value).length === 0,
    })),
  );

  async function moveTo(scope: Scope) {
    const moved = elsewhere(scope);
    if (moved.length > 0) await decideOrAsk(moved, { kind: "move", ...scope }, onsaved);
    onclose();
  }
</script>

<Dialog title={records.length > 1 ? t("scopeTitle", { count: records.length }) : t("scope")} {task} {onclose}>
  <QuickChoices {choices} onchoose={(scope: Scope) => task.busy || task.run(() => moveTo(scope))} />
  <p class="muted small">{t("otherScopes")}</p>
</Dialog>
