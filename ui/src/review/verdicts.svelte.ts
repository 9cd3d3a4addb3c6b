import { untrack } from "svelte";
import type { Detail } from "../lib/bindings.ts";
import { Task } from "../lib/task.svelte.ts";

/** Longer than it takes to stop a click that is already on its way. */
const SETTLE_MILLISECONDS = 600;

/**
 * Runs the owner's decisions on the item under review. When that item changes by itself (a sync, a
 * verifier, a first arrival), decisions pause for a moment, so that none lands on unread words.
 */
export class Verdicts {
  readonly task = new Task();
  #isSettling = $state(false);
  #chosen: string | undefined;
  readonly #version: () => string | undefined;

  constructor(shown: () => Detail | undefined) {
    const version = $derived.by(() => {
      const detail = shown();
      const bearing = detail && [detail, ...(detail.heads ?? []), ...detail.would_replace];
      return bearing?.map((record) => record.record_id).join();
    });
    this.#version = () => version;

    $effect(() => {
      const isExpected = version === this.#chosen || untrack(() => this.task.busy);
      this.#chosen = undefined;
      this.#isSettling = !isExpected;
      const timer = setTimeout(() => (this.#isSettling = false), SETTLE_MILLISECONDS);
      return () => clearTimeout(timer);
    });
  }

  get isPaused() {
    return this.#isSettling || this.task.busy;
  }

  /** Says that the owner chose what is now shown. */
  noteChosen() {
    this.#chosen = this.#version();
    this.task.refusal = undefined;
  }

  run(work: () => Promise<unknown>) {
    if (!this.isPaused) void this.task.run(work);
  }
}
