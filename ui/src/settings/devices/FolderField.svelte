<script lang="ts">
  import { chooseFolder } from "../../lib/api.ts";
  import Field from "../../lib/components/Field.svelte";
  import type { Task } from "../../lib/task.svelte.ts";

  let { path = $bindable(), hint, task }: { path: string; hint: string; task: Task } = $props();

  function browse() {
    if (!task.busy) void task.run(async () => (path = (await chooseFolder()) ?? path));
  }
</script>

<Field label="Folder" {hint}>
  {#snippet children(control)}
    <div class="row">
      <input
        {...control}
        class="input"
        dir="auto"
        placeholder="Its full path"
        autocomplete="off"
        spellcheck="false"
        data-autofocus
        bind:value={path}
      />
      <button type="button" class="button" onclick={browse}>Choose…</button>
    </div>
  {/snippet}
</Field>
