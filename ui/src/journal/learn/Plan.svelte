<!-- @component What a tool would be sent, and who gets it from there. -->
<script lang="ts">
  import { agentName } from "../../lib/agents.ts";
  import type { LearningOffer } from "../../lib/bindings.ts";
  import { listOf } from "../../lib/format.ts";
  import { scopeKey, scopeName } from "../../memory/describe.ts";
  import { t } from "./messages.ts";

  let { offer }: { offer: LearningOffer } = $props();
  const { plan, provider } = $derived(offer);
  const tool = $derived(agentName(offer.client));
</script>

<p>
  {t("sent", { tool })}
  {provider ? t("toProvider", { provider }) : t("toItsProvider")}
</p>
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<ul class="card divided" tabindex={plan.sent.length > 4 ? 0 : undefined} aria-label={t("whatIsSent")}>
  {#each plan.sent as { scope, turns, facts } (scopeKey(scope))}
    <li class="row">
      <bdi class="grow truncate">{scopeName(scope)}</bdi>
      <span class="muted">
        {listOf([turns ? t("turns", { turns }) : "", facts ? t("facts", { facts }) : ""].filter(Boolean))}
      </span>
    </li>
  {:else}
    <li class="muted">{t("nothingUnread")}</li>
  {/each}
</ul>
{#if plan.withheld.length > 0}
  <p class="muted small">
    {t("withheld", { tool, scopes: listOf(plan.withheld.map(({ scope }) => scopeName(scope))) })}
  </p>
{/if}
{#if plan.left > 0}<p class="muted small">{t("pastLimit", { left: plan.left })}</p>{/if}

<style>
  ul {
    flex: none;
    max-block-size: 170px;
    overflow-y: auto;
  }
  .grow {
    text-align: match-parent;
  }
</style>
