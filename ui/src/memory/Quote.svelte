<script lang="ts">
  let { text }: { text: string } = $props();
</script>

<blockquote class="written card" dir="auto">{text}</blockquote>

<style>
  blockquote {
    flex: none;
    max-block-size: 140px;
    margin: 0;
    padding: 9px 12px;
    overflow-y: auto;
    background: var(--sunken);
  }
</style>
