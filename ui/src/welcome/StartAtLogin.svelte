<!-- @component It takes effect as soon as it is shown, since many close the window from here. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { call } from "../lib/api.ts";
  import Refused from "../lib/components/Refused.svelte";
  import { live } from "../lib/live.svelte.ts";
  import { Task } from "../lib/task.svelte.ts";
  import { t } from "./messages.ts";

  const id = $props.id();
  const task = new Task();
  const isOn = live(() => call("start_at_login", {}));
  let ticked = $state(false);

  $effect(() => {
    if (!task.busy) ticked = isOn.value ?? ticked;
  });

  function set(on: boolean) {
    ticked = on;
    void task.run(() => call("set_start_at_login", { on }));
  }

  /** Coming back to this step, or to first run, must not undo the owner's choice. */
  async function offer() {
    const { first_run_done, login_offered } = await call("preferences", {});
    if (first_run_done || login_offered) return;
    ticked = true;
    await call("set_preferences", { change: { login_offered: true } });
    await call("set_start_at_login", { on: true });
  }

  onMount(() => void task.run(offer));
</script>

<div class="choice">
  <input {id} type="checkbox" aria-describedby="{id}-meaning" bind:checked={() => ticked, set} />
  <div>
    <label for={id}>{t("startAtLogin")}</label>
    <p id="{id}-meaning" class="muted small">{t("startAtLoginMeans")}</p>
  </div>
</div>
<Refused refusal={task.refusal} />

<style>
  .choice {
    margin-block-start: 14px;
  }
  label {
    font-weight: 550;
  }
</style>
