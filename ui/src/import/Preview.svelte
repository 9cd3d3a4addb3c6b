<!-- @component The facts that an import would add, file by file. -->
<script lang="ts">
  import FileText from "@lucide/svelte/icons/file-text";
  import Lock from "@lucide/svelte/icons/lock";
  import type { ImportOutcome, Previewed } from "../lib/bindings.ts";
  import { common } from "../lib/messages.ts";
  import Words from "../memory/Words.svelte";
  import AdviceList from "./AdviceList.svelte";
  import { FORMATS, t } from "./messages.ts";
  import { importedScopeName } from "./scopes.ts";

  const PAGE = 100;

  let { outcome }: { outcome: ImportOutcome } = $props();
  let limit = $state(PAGE);
  const shown = $derived(outcome.preview.slice(0, limit));

  const files = $derived.by(() => {
    const files: { path: string; items: (Previewed & { line: number })[] }[] = [];
    for (const item of shown) {
      const [, path = item.where, line] = /^(.*):(\d+)$/s.exec(item.where) ?? [];
      if (files.at(-1)?.path !== path) files.push({ path, items: [] });
      files.at(-1)?.items.push({ ...item, line: Number(line) });
    }
    return files;
  });

  function about(path: string, scope?: string) {
    const format = outcome.files.find((file) => file.path === path)?.format;
    return [format && (FORMATS[format] ?? format), scope].filter(Boolean).join(" · ");
  }

  function sharedScope(items: Previewed[]) {
    const scopes = items.map((item) => importedScopeName(item.scope));
    return scopes.every((scope) => scope === scopes[0]) ? scopes[0] : undefined;
  }
</script>

{#each files as { path, items }, index (index)}
  {const name = $derived(path === "pasted text" ? t("pastedText") : path.split(/[\\/]/).at(-1))}
  {const scope = $derived(sharedScope(items))}
  <section class="card" aria-label={name}>
    <header class="row">
      <FileText size={14} />
      <h3 class="truncate" title={path}><bdi>{name}</bdi></h3>
      <p class="grow muted small truncate">{about(path, scope)}</p>
    </header>
    {#if outcome.advice.some(({ where }) => where === path)}
      <div class="advice">
        <AdviceList
          advice={outcome.advice.filter(({ where }) => where === path).map(({ advice }) => advice)}
        />
      </div>
    {/if}
    <ul class="divided">
      {#each items as item, index (index)}
        <li>
          <p class="written fact" dir="auto"><Words fact={item.fact} /></p>
          <p class="row muted small">
            <span class="line">{t("line", { line: item.line })}</span>
            {#if !scope}<span aria-hidden="true">·</span><bdi class="line">
                {importedScopeName(item.scope)}
              </bdi>{/if}
            {#if item.private}<span aria-hidden="true">·</span><span class="row line">
                <Lock size={12} />{t("private")}
              </span>{/if}
            {#if item.topic}<span aria-hidden="true">·</span><bdi class="truncate">{item.topic}</bdi>{/if}
          </p>
          <AdviceList advice={item.advice} brief />
        </li>
      {/each}
    </ul>
  </section>
{/each}
{#if outcome.preview.length > limit}
  <div>
    <button type="button" class="button" onclick={() => (limit += PAGE)}>{common("showMore")}</button>
  </div>
{:else if shown.length > 0 && outcome.imported > shown.length}
  <p class="muted">{t("andMore", { count: outcome.imported - shown.length })}</p>
{/if}

<style>
  section {
    flex: none;
    overflow: hidden;
  }
  header {
    padding: 8px 14px;
    border-block-end: 1px solid var(--line);
    background: var(--sunken);
  }
  header p {
    text-align: end;
  }
  .advice {
    padding: 8px 8px 0;
  }
  li {
    padding-block: 8px;
  }
  .fact {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 6;
    line-clamp: 6;
  }
  li .row {
    gap: 5px;
  }
  .line {
    flex: none;
  }
</style>
