<script lang="ts">
  import Lock from "@lucide/svelte/icons/lock";
  import { PRIVACIES, t } from "./messages.ts";
</script>

<span
  class="muted"
  role="img"
  aria-label={PRIVACIES.private}
  title="{PRIVACIES.private}. {t('privateMeans')}"
>
  <Lock size={12} />
</span>

<style>
  span {
    display: flex;
    flex: none;
  }
</style>
