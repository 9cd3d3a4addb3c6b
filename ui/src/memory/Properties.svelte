<script lang="ts">
  import type { MemoryRecord } from "../lib/bindings.ts";
  import Time from "../lib/components/Time.svelte";
  import { SCOPES, TYPES, VERIFIERS } from "../lib/labels.ts";
  import { actorName, scopeName, shelfLife } from "./describe.ts";

  let { record }: { record: MemoryRecord } = $props();
</script>

<dl>
  <dt>Scope</dt>
  <dd>
    <bdi>{scopeName(record.scope)}</bdi>
    {#if "project_id" in record.scope}<span class="muted">· {SCOPES[record.scope.scope]}</span>{/if}
  </dd>
  <dt>Type</dt>
  <dd>{TYPES[record.memory_type]}</dd>
  {#if record.subject}
    <dt>Subject</dt>
    <dd><bdi>{record.subject}</bdi></dd>
  {/if}
  {#if record.tags.length > 0}
    <dt>Tags</dt>
    <dd class="tags">
      {#each record.tags as tag, index (index)}<bdi class="small">{tag}</bdi>{/each}
    </dd>
  {/if}
  <dt>Author</dt>
  <dd>
    <bdi>{actorName(record.author)}</bdi>
    <span class="muted">on <bdi>{record.device}</bdi> · <Time at={record.created_at} /></span>
  </dd>
  <dt>Source</dt>
  <dd class={{ muted: !record.source_provenance.source_ref }}>
    <bdi>{record.source_provenance.source_ref ?? "None given"}</bdi>
  </dd>
  {#if record.confidence !== null}
    <dt>Confidence</dt>
    <dd>{Math.round(record.confidence * 100)}% <span class="muted">by its author's account</span></dd>
  {/if}
  {#if record.last_verified_at}
    <dt>Last verified</dt>
    <dd><Time at={record.last_verified_at} /> <span class="muted">{VERIFIERS[record.verified_by]}</span></dd>
  {/if}
  <dt>Shelf life</dt>
  <dd>
    {shelfLife(record.freshness_policy)}
    {#if record.expires_at}
      <span class="muted">
        · {record.stale_reason === "expired" ? "ran out" : "runs out"}
        <Time at={record.expires_at} />
      </span>
    {/if}
  </dd>
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: 92px minmax(0, 1fr);
    gap: 7px 12px;
    padding-block-start: 16px;
    border-block-start: 1px solid var(--line);
  }
  dt {
    color: var(--muted);
  }
  dd {
    overflow-wrap: anywhere;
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
