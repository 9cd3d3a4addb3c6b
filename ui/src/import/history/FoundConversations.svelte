<!-- @component Past conversations by tool and project, to choose from, and then what was read. -->
<script lang="ts">
  import { agentName } from "../../lib/agents.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import { date } from "../../lib/format.ts";
  import { explain } from "../../lib/refusals/explain.ts";
  import JobProgress from "../JobProgress.svelte";
  import { t } from "./messages.ts";
  import { type HistoryReading, keyOf } from "./reading.svelte.ts";

  let { reading }: { reading: HistoryReading } = $props();
  const id = $props.id();
  const { job, preview, outcome, rows } = $derived(reading);
  const clients = $derived([...new Set(rows.map(({ client }) => client))]);
  // The preview has told of the same records already.
  const report = $derived(outcome?.unreadable.length === 0 ? undefined : (outcome ?? preview));
</script>

{#if job.share !== undefined}
  <JobProgress {job} label={t(preview ? "reading" : "looking")} stopping={t("stopping")} />
{:else if outcome}
  <Notice
    tone="success"
    title={outcome.conversations > 0 ? t("read", { count: outcome.conversations }) : t("saved")}
  >
    {#if outcome.is_unfinished}{t("unfinished")}{/if}
    {#if outcome.conversations > 0}{t("inJournal")}{/if}
    {#if reading.keepsUp && !outcome.is_unfinished}{t("willKeepUp")}{/if}
  </Notice>
{:else if !preview}
  <p class="card none muted" role="status">{t("looking")}</p>
{:else}
  {#if preview.is_unfinished}<Notice tone="info">{t("lookUnfinished")}</Notice>{/if}
  {#if rows.length === 0}
    <p class="card none muted">{t(reading.paths.length > 0 ? "nothingNew" : "noneFound")}</p>
  {:else}
    <div class="card list">
      {#each clients as client (client)}
        {const own = $derived(rows.filter((row) => row.client === client))}
        {const ticked = $derived(own.filter((row) => reading.isTicked(row)).length)}
        <section aria-label={agentName(client)}>
          <div class="row client">
            <label class="row grow">
              <input
                type="checkbox"
                indeterminate={ticked > 0 && ticked < own.length}
                bind:checked={() => ticked === own.length, (isOn) => reading.tick(own, isOn)}
              />
              <bdi>{agentName(client)}</bdi>
            </label>
            {#if own.some((row) => row.is_unconfirmed)}
              <span class="muted small" title={t("unconfirmedMeans")}>{t("unconfirmed")}</span>
            {/if}
          </div>
          <ul>
            {#each own as row (keyOf(row))}
              <li>
                <label class="row">
                  <input
                    type="checkbox"
                    bind:checked={() => reading.isTicked(row), (isOn) => reading.tick([row], isOn)}
                  />
                  <span class="grow">
                    <span class="written"><bdi>{row.name || t("noProject")}</bdi></span>
                    <span class="written muted small"><bdi dir="ltr">{row.project}</bdi></span>
                  </span>
                  <span class="count">
                    <span>
                      {row.conversations > 0 ? t("count", { count: row.conversations }) : t("upToDate")}
                    </span>
                    <span class="muted small">{t("until", { day: date(row.latest) })}</span>
                  </span>
                </label>
              </li>
            {/each}
          </ul>
        </section>
      {/each}
    </div>
    {#if reading.paths.length === 0}
      <div class="choice">
        <input {id} type="checkbox" aria-describedby="{id}-meaning" bind:checked={reading.keepsUp} />
        <div>
          <label for={id} class="keep">{t("keepUp")}</label>
          <p id="{id}-meaning" class="muted small">{t(reading.takesAll ? "keepUpAll" : "keepUpChosen")}</p>
        </div>
      </div>
    {/if}
  {/if}
{/if}
{#if report && report.skipped > 0 && job.share === undefined}
  <details>
    <summary>{t("skipped", { count: report.skipped })}</summary>
    <p class="muted small">{t("skippedMeans")}</p>
    {#each report.unreadable as { where, why } (where)}
      <p class="written small"><bdi dir="ltr">{where}</bdi>: {explain(why)}</p>
    {/each}
  </details>
{/if}

<style>
  .list {
    flex: none;
    max-block-size: clamp(170px, 100vh - 370px, 380px);
    overflow-y: auto;
    background: var(--surface);
  }
  .client {
    position: sticky;
    inset-block-start: 0;
    padding: 7px 12px;
    border-block-end: 1px solid var(--line);
    background: var(--sunken);
  }
  section + section .client {
    border-block-start: 1px solid var(--line);
  }
  .client label,
  .keep {
    font-weight: 550;
  }
  label.row {
    gap: 10px;
  }
  li label {
    padding: 6px 12px;
    padding-inline-start: 26px;
  }
  li span span {
    display: block;
  }
  .count {
    flex: none;
    text-align: end;
  }
  .none {
    padding: 14px;
  }
</style>
