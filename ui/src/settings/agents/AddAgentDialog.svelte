<script lang="ts">
  import { call } from "../../lib/api.ts";
  import type { Level } from "../../lib/bindings.ts";
  import Dialog from "../../lib/components/Dialog.svelte";
  import Segmented from "../../lib/components/Segmented.svelte";
  import TextField from "../../lib/components/TextField.svelte";
  import type { Closable } from "../../lib/dialogs.ts";
  import { LEVEL_MEANINGS, LEVELS, optionsOf } from "../../lib/labels.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import { t } from "./messages.ts";

  let { onclose }: Closable = $props();
  let name = $state("");
  let level = $state<Level>("read-only");
  const task = new Task();

  async function run() {
    await call("add_agent", { name, level });
    onclose();
  }
</script>

<Dialog
  title={t("addAnAgent")}
  {task}
  action={{ label: t("addAgent"), run, disabled: !name.trim() }}
  {onclose}
>
  <TextField label={t("name")} placeholder="Cursor" hint={t("nameHint")} first bind:value={name} />
  <Segmented
    label={t("access")}
    options={optionsOf(LEVELS)}
    value={level}
    onchange={(choice: Level) => void (level = choice)}
  />
  <p class="muted small">{LEVEL_MEANINGS[level]}</p>
</Dialog>
