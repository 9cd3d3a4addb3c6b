<!-- @component A new vault has nothing to give, so the owner says one thing that an agent can then get. -->
<script lang="ts">
  import { call } from "../lib/api.ts";
  import Field from "../lib/components/Field.svelte";
  import Refused from "../lib/components/Refused.svelte";
  import { Task } from "../lib/task.svelte.ts";
  import { t } from "./messages.ts";

  const task = new Task();
  let typed = $state<string>();
  const fact = $derived(typed ?? t("exampleFact"));

  function add(event: SubmitEvent) {
    event.preventDefault();
    void task.run(() => call("add", { draft: { fact, scope: "GLOBAL_USER", memory_type: "PREFERENCE" } }));
  }
</script>

<form onsubmit={add}>
  <Field label={t("firstFact")} hint={t("firstFactHint")}>
    {#snippet children(control)}
      <div class="row">
        <input
          {...control}
          class="input grow"
          dir="auto"
          autocomplete="off"
          bind:value={() => fact, (text: string) => (typed = text)}
        />
        <button class="button primary" disabled={task.busy || !fact.trim()}>{t("remember")}</button>
      </div>
    {/snippet}
  </Field>
</form>
<Refused refusal={task.refusal} />

<style>
  input,
  button {
    block-size: 38px;
  }
  input {
    font-size: 15px;
  }
  button {
    flex: none;
  }
</style>
