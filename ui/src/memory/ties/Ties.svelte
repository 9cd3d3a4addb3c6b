<!-- @component A term and its description, for `Properties`: what a fact is tied to in its checkout. -->
<script lang="ts">
  import type { MemoryRecord, TiedTo } from "../../lib/bindings.ts";
  import { announceFailure } from "../../lib/toast.svelte.ts";
  import { decide, isDeciding } from "../decide.svelte.ts";
  import { SOURCE_STATES } from "../messages.ts";
  import { kindOf, t } from "./messages.ts";

  let { record }: { record: MemoryRecord } = $props();

  function cut({ kind, name }: TiedTo) {
    if (!isDeciding()) decide([record], { kind: "cut_tie", tie: kind, name }).catch(announceFailure);
  }
</script>

{#if record.ties}
  <dt>{t("tiedTo")}</dt>
  <dd>
    <ul>
      {#each record.ties as tie (`${tie.kind} ${tie.name}`)}
        {const kind = $derived(kindOf(tie))}
        <li>
          <span class="grow">
            <bdi dir="ltr">{tie.name}</bdi>
            {#if kind}<span class="muted">· {kind}</span>{/if}
            {#if tie.state !== "same"}<span class="muted {tie.state}">· {SOURCE_STATES[tie.state]}</span>{/if}
          </span>
          {#if record.contradiction_state !== "UNRESOLVED"}
            <button
              class="button compact"
              aria-label={t("cutNamed", { name: tie.name })}
              title={t("cutMeans")}
              onclick={() => cut(tie)}
            >
              {t("cut")}
            </button>
          {/if}
        </li>
      {/each}
    </ul>
  </dd>
{/if}

<style>
  ul {
    display: grid;
    gap: 8px;
  }
  li {
    display: flex;
    align-items: start;
    gap: 8px;
  }
  button {
    flex: none;
    margin-block: -3px;
  }
  .gone {
    color: var(--warning);
  }
</style>
