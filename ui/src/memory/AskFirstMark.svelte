<script lang="ts">
  import Hand from "@lucide/svelte/icons/hand";
  import { t } from "./why.ts";
</script>

<span class="small"><Hand size={12} /> {t("askFirst")}</span>

<style>
  span {
    display: inline-flex;
    align-items: center;
    gap: 4px;
    padding-inline: 7px;
    border-radius: 10px;
    background: var(--warning-wash);
    color: var(--warning);
    font-weight: 550;
    white-space: nowrap;
  }
</style>
