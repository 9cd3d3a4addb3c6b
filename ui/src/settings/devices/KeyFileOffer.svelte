<!-- @component The way to pair without a keyring, open only to a laptop that has no key yet. -->
<script lang="ts">
  import { call } from "../../lib/api.ts";
  import Notice from "../../lib/components/Notice.svelte";
  import { live } from "../../lib/live.svelte.ts";
  import type { Task } from "../../lib/task.svelte.ts";

  let { task, retry }: { task: Task; retry: () => Promise<void> } = $props();
  const devices = live(() => call("devices", {}));
  const hasNoKey = $derived(devices.value?.some((device) => device.this_device && !device.device_id));

  async function useFile() {
    await call("set_up", { change: { keystore: "file" } });
    await retry();
  }
</script>

{#if task.refusal?.error_code === "KEYRING_UNAVAILABLE" && hasNoKey}
  <Notice tone="info" title="You can pair without a keyring">
    <p>
      The key is then kept, unencrypted, in a private file in the vault. Anyone who gets a copy of that
      folder, from a backup for instance, can sync as this laptop. This cannot be changed later.
    </p>
    <button type="button" class="button" onclick={() => task.run(useFile)}>Keep the key in a file</button>
  </Notice>
{/if}

<style>
  button {
    margin-block: 10px 3px;
  }
</style>
