<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { onMount } from "svelte";
  import { choosePaths, onFileDrop } from "../lib/api.ts";
  import TextField from "../lib/components/TextField.svelte";
  import type { Task } from "../lib/task.svelte.ts";

  let {
    chosen = $bindable(),
    typed = $bindable(),
    task,
  }: { chosen: string[]; typed: string; task: Task } = $props();
  let isOver = $state(false);

  function add(paths: string[]) {
    chosen = [...chosen, ...paths.filter((path) => !chosen.includes(path))];
  }

  function browse(kind: "files" | "folder") {
    if (!task.busy) void task.run(async () => add(await choosePaths(kind)));
  }

  onMount(() => onFileDrop(add, (hovering) => (isOver = hovering)));
</script>

<div class={["zone row", { over: isOver }]}>
  <div class="grow">
    <p><strong>Drop files or a folder here</strong></p>
    <p class="muted small">Markdown rule files, such as CLAUDE.md and AGENTS.md, or Vouchsafe's JSONL.</p>
  </div>
  <button type="button" class="button" onclick={() => browse("files")}>Choose files…</button>
  <button type="button" class="button" onclick={() => browse("folder")}>Choose a folder…</button>
</div>
{#if chosen.length > 0}
  <ul aria-label="To import">
    {#each chosen as path (path)}
      <li class="row">
        <bdi class="grow written">{path}</bdi>
        <button
          type="button"
          class="button compact quiet muted"
          aria-label="Remove {path}"
          onclick={() => (chosen = chosen.filter((other) => other !== path))}
        >
          <X size={14} />
        </button>
      </li>
    {/each}
  </ul>
{/if}
<TextField label="Or type a path" placeholder="The full path of a file or folder" first bind:value={typed} />

<style>
  .zone {
    padding: 16px;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--sunken);
  }
  .over {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
  strong {
    font-weight: 550;
  }
</style>
