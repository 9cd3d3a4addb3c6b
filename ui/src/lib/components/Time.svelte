<script lang="ts">
  import { fromNow, moment } from "../format.ts";

  let { at }: { at: string } = $props();
</script>

<time datetime={at} title={moment(at)}>{fromNow(at)}</time>
