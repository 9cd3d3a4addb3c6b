<script lang="ts">
  import type { Snippet } from "svelte";
  import type { MemoryRecord } from "../lib/bindings.ts";
  import Time from "../lib/components/Time.svelte";
  import { locale } from "../lib/i18n.svelte.ts";
  import { SCOPES, TYPES, VERIFIERS } from "../lib/labels.ts";
  import { actorName, OWNER, scopeName, shelfLife, watchedFile } from "./describe.ts";
  import { GROUNDS, PRIVACIES, SOURCE_STATES, t } from "./messages.ts";
  import Ties from "./ties/Ties.svelte";

  /** `children` are further terms and their descriptions. */
  let { record, children }: { record: MemoryRecord; children?: Snippet } = $props();
  const source = $derived(record.source_provenance);
  const file = $derived(watchedFile(record.freshness_policy));
  const isImport = $derived(
    ["IMPORT", "PRIVATE_IMPORT"].includes(source.source_class ?? "") && record.author === OWNER,
  );
  const plain = (text?: string | null) =>
    Object.entries(GROUNDS).find(([ours]) => ours === text)?.[1] ?? text;
  const optional = $derived([
    { term: t("sourceKind"), text: isImport ? t("importedFile") : plain(source.source_class) },
    { term: t("sourceMethod"), text: isImport ? undefined : plain(source.extraction_method) },
    { term: t("sourceReview"), text: source.review_ref },
    { term: t("confidence"), text: record.confidence?.toLocaleString(locale.tag, { style: "percent" }) },
  ]);
</script>

<dl>
  <dt>{t("scope")}</dt>
  <dd>
    <bdi>{scopeName(record.scope)}</bdi>
    {#if "project_id" in record.scope}<span class="muted">· {SCOPES[record.scope.scope]}</span>{/if}
  </dd>
  <dt>{t("type")}</dt>
  <dd>{TYPES[record.memory_type]}</dd>
  {#if record.private && record.tier === "KNOWLEDGE"}
    <dt>{t("privacy")}</dt>
    <dd>{PRIVACIES.private} <span class="muted">· {t("keptFromSharedFiles")}</span></dd>
  {/if}
  {#if record.subject}
    <dt>{t("subject")}</dt>
    <dd><bdi>{record.subject}</bdi></dd>
  {/if}
  {#if record.tags.length > 0}
    <dt>{t("tags")}</dt>
    <dd class="tags">
      {#each record.tags as tag, index (index)}<bdi class="small">{tag}</bdi>{/each}
    </dd>
  {/if}
  {#if record.last_verified_at}
    <dt>{t("lastVerified")}</dt>
    <dd><Time at={record.last_verified_at} /> <span class="muted">{VERIFIERS[record.verified_by]}</span></dd>
  {/if}
  <dt>{t("shelfLife")}</dt>
  <dd>
    {shelfLife(record.freshness_policy)}
    {#if record.expires_at}
      <span class="muted">
        · {t(record.stale_reason === "expired" ? "ranOut" : "runsOut")}
        <Time at={record.expires_at} />
      </span>
    {/if}
  </dd>
  {#if file}
    <dt>{t("watchedFile")}</dt>
    <dd>
      <bdi dir="ltr">{file}</bdi>
      {#if record.source_state}<span class="muted">· {SOURCE_STATES[record.source_state]}</span>{/if}
    </dd>
  {/if}
  {#if record.said_in}
    <dt>{t("follows")}</dt>
    <dd>
      {#each record.said_in as path (path)}<bdi class="path" dir="ltr">{path}</bdi>{/each}
      {#if record.from_teammate}<span class="muted">· {t("byTeammate")}</span>{/if}
    </dd>
  {/if}
  <Ties {record} />
  <dt>{t("author")}</dt>
  <dd>
    <bdi>{actorName(record.author)}</bdi>
    <span class="muted">{t("onDevice", { device: record.device })} · <Time at={record.created_at} /></span>
  </dd>
  <dt>{t("source")}</dt>
  <dd class={{ muted: !source.source_ref }}><bdi>{source.source_ref ?? t("noSource")}</bdi></dd>
  {#each optional.filter(({ text }) => text) as { term, text } (term)}
    <dt>{term}</dt>
    <dd><bdi>{text}</bdi></dd>
  {/each}
  {@render children?.()}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: minmax(92px, max-content) minmax(0, 1fr);
    gap: 7px 12px;
    padding-block-start: 16px;
    border-block-start: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
  dl :global(dt) {
    color: var(--muted);
  }
  .path:not(:last-of-type) {
    display: table;
  }
  .tags {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }
  .tags bdi {
    padding-inline: 7px;
    border: 1px solid var(--line);
    border-radius: 10px;
  }
</style>
