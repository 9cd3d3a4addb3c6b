import { call, refusalOf } from "../lib/api.ts";
import type { ImportInput, ImportOptions } from "../lib/bindings.ts";

const ASK_EVERY_MILLISECONDS = 200;

/** One import or preview at a time: how far it has got, and the way to cancel it. */
export class ImportJob {
  /** From 0 to 1, once it has run long enough to show. */
  share = $state<number>();
  isCancelling = $state(false);
  #name: string | undefined;

  /** Gives nothing if it was cancelled. */
  run(input: ImportInput, options: ImportOptions) {
    return this.watch((job) => call("import", { input, options, job }));
  }

  /** The same for any call that takes the name of a job. */
  async watch<Outcome>(start: (job: string) => Promise<Outcome>) {
    const job = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#name = job;
    const timer = setInterval(() => void this.#ask(job), ASK_EVERY_MILLISECONDS);
    try {
      return await start(job);
    } catch (thrown) {
      if (refusalOf(thrown).error_code === "CANCELLED") return undefined;
      throw thrown;
    } finally {
      clearInterval(timer);
      [this.#name, this.share, this.isCancelling] = [undefined, undefined, false];
    }
  }

  async cancel() {
    if (this.#name === undefined) return;
    this.isCancelling = true;
    await call("cancel_import", { job: this.#name });
  }

  async #ask(job: string) {
    const share = await call("import_progress", { job });
    if (this.#name === job && share !== null) this.share = share;
  }
}
