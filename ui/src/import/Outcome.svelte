<!-- @component What an import found or did. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { ImportOutcome } from "../lib/bindings.ts";
  import Notice from "../lib/components/Notice.svelte";
  import { locale } from "../lib/i18n.svelte.ts";
  import { scopeKey } from "../memory/describe.ts";
  import LeftOut from "./LeftOut.svelte";
  import { t } from "./messages.ts";
  import Preview from "./Preview.svelte";
  import { importedScopeName, isOwnProject } from "./scopes.ts";

  interface Props {
    outcome: ImportOutcome;
    isDone?: boolean;
    actions: Snippet;
    children?: Snippet;
  }

  let { outcome, isDone = false, actions, children }: Props = $props();
  const facts = $derived(outcome.imported - outcome.journal);

  const title = $derived.by(() => {
    const parts = [
      ...(facts > 0 ? [t(isDone ? "facts" : "newFacts", { count: facts })] : []),
      ...(outcome.journal > 0 ? [t("entries", { count: outcome.journal })] : []),
    ];
    if (parts.length === 0) return t("nothingNew");
    return t(isDone ? "imported" : "found", { what: new Intl.ListFormat(locale.tag).format(parts) });
  });
</script>

<Notice tone={isDone ? "success" : "info"} {title} {actions}>
  {#if outcome.imported === 0}
    {t("chooseOthers")}
  {:else}
    {#if !isDone}{t("nothingAddedYet")}{/if}
    {#if facts > 0}{t("waitsInReview")}{/if}
    {#if outcome.journal > 0}{t("journalAtOnce")}{/if}
  {/if}
  {#if outcome.duplicates > 0}{t("alreadyKnown", { count: outcome.duplicates })}{/if}
</Notice>
{#if outcome.scopes.length > 0}
  <ul class="scopes row small" aria-label={t("goesTo")}>
    <li class="muted" aria-hidden="true">{t("goesTo")}</li>
    {#each outcome.scopes as { scope, count } (scopeKey(scope))}
      <li class="scope" title={"project_id" in scope ? scope.project_id : undefined}>
        {t("inScope", { scope: importedScopeName(scope), count })}
      </li>
    {/each}
  </ul>
  {#if outcome.scopes.some(({ scope }) => isOwnProject(scope))}
    <p class="muted small">{t("ownProject")}</p>
  {/if}
{/if}
{@render children?.()}
<LeftOut {outcome} isOpen={isDone || outcome.imported === 0} />
<Preview {outcome} />

<style>
  .scopes {
    flex-wrap: wrap;
    gap: 6px;
  }
  .scope {
    padding: 2px 8px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
