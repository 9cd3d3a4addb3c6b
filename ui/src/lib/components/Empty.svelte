<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Snippet } from "svelte";

  interface Props {
    icon: LucideIcon;
    title: string;
    children: Snippet;
    actions?: Snippet;
  }

  let { icon: Icon, title, children, actions }: Props = $props();
</script>

<div class="empty">
  <span class="icon"><Icon size={22} strokeWidth={1.75} /></span>
  <h2>{title}</h2>
  <div class="muted stack">{@render children()}</div>
  {#if actions}<div class="row">{@render actions()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 6px;
    max-inline-size: 440px;
    margin: auto;
    padding: 28px 24px;
    text-align: center;
  }
  .icon {
    display: flex;
    margin-block-end: 8px;
    padding: 12px;
    border-radius: 14px;
    background: var(--accent-wash);
    color: var(--accent);
  }
  h2 {
    font-size: 15px;
  }
  .row {
    margin-block-start: 12px;
  }
</style>
