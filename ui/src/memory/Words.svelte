<!-- @component A fact's words, as text. Light styling keeps rules that came from Markdown readable. -->
<script lang="ts">
  import { spansOf } from "./spans.ts";

  let { fact }: { fact: string } = $props();
</script>

{#each spansOf(fact) as { kind, text }, index (index)}<span class={kind}>{text}</span>{/each}

<style>
  .code {
    direction: ltr;
    font-family: var(--mono);
    font-size: 0.9em;
    unicode-bidi: isolate;
  }
  .bold {
    font-weight: 600;
  }
  .mark {
    opacity: 0.4;
  }
</style>
