/** Long enough for Home's pictures to have had the processor first. */
const AFTER_MILLISECONDS = 500;

/** Fetches what a key opens, so that the keys typed just after it are not lost. */
export function preloadSoon() {
  setTimeout(() => {
    void import("../review/Review.svelte");
    void import("../browse/Memories.svelte");
    void import("./Palette.svelte");
  }, AFTER_MILLISECONDS);
}
