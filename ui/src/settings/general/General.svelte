<script lang="ts">
  import { call } from "../../lib/api.ts";
  import Loaded from "../../lib/components/Loaded.svelte";
  import Notice from "../../lib/components/Notice.svelte";
  import Refused from "../../lib/components/Refused.svelte";
  import Switch from "../../lib/components/Switch.svelte";
  import { live } from "../../lib/live.svelte.ts";
  import { Task } from "../../lib/task.svelte.ts";
  import Section from "../Section.svelte";
  import SettingsPage from "../SettingsPage.svelte";

  const setup = live(() => call("setup", {}));
  const task = new Task();
</script>

<SettingsPage title="General">
  <Section
    title="Command line"
    description="Commands that act as you, such as approving a fact, need your own terminal."
  >
    <Loaded from={setup}>
      {#snippet children({ allow_scripts = false })}
        <div class="card divided">
          <div class="stack">
            <Switch
              label="Allow scripts"
              description="Lets any program on this laptop run those commands, without a terminal."
              checked={allow_scripts}
              onchange={(allow_scripts: boolean) =>
                task.run(() => call("set_up", { change: { allow_scripts } }))}
            />
            <Notice tone={allow_scripts ? "warning" : "info"}>
              While this is on, an agent that can run commands can read every memory, approve its own
              proposals and raise its own access.
            </Notice>
            <Refused refusal={task.refusal} />
          </div>
        </div>
      {/snippet}
    </Loaded>
  </Section>
</SettingsPage>
