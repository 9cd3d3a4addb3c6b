import { refusalOf } from "./api.ts";
import type { Refusal } from "./bindings.ts";
import { reloadAll } from "./live.svelte.ts";

/** Something that the owner asked for: whether it is under way, and why it was refused. */
export class Task {
  refusal = $state.raw<Refusal>();
  #pending = $state(0);
  #last: Promise<unknown> = Promise.resolve();

  get busy() {
    return this.#pending > 0;
  }

  /** Runs after earlier work of this task, and stays busy until the window shows the outcome. */
  async run(work: () => Promise<unknown>) {
    this.#pending += 1;
    this.refusal = undefined;
    this.#last = this.#last.then(work).catch((thrown: unknown) => (this.refusal = refusalOf(thrown)));
    await this.#last;
    await reloadAll();
    this.#pending -= 1;
  }
}
