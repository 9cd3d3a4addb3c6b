<!-- @component What keeps the background service from doing its work. -->
<script lang="ts">
  import type { ProblemKind, ServiceStatus } from "../lib/bindings.ts";
  import Notice from "../lib/components/Notice.svelte";
  import { HEADLINES } from "../lib/refusals/headlines.ts";
  import { explain } from "../lib/refusals/explain.ts";
  import { PROBLEMS, t } from "./messages.ts";

  /** Without `kinds`, it shows every problem. */
  let { status, kinds }: { status: ServiceStatus; kinds?: ProblemKind[] } = $props();
  const problems = $derived(status.problems.filter(({ kind }) => kinds?.includes(kind) ?? true));
</script>

{#if !status.running}
  <Notice tone="warning" title={HEADLINES.SERVICE_NOT_RUNNING}>{t("keepsTrying")}</Notice>
{/if}
{#each problems as { kind, message } (kind)}
  <Notice tone="warning" title={PROBLEMS[kind]}><p class="written">{explain(message)}</p></Notice>
{/each}
