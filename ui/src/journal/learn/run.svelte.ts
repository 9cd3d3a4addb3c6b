// The run that this window began. It outlives the dialog or step that shows it.

import { call, refusalOf } from "../../lib/api.ts";
import type { ClientId, Consolidated, Learnt, Refusal } from "../../lib/bindings.ts";

const LOOK_EVERY = 400;

class Run {
  /** While it runs. */
  client = $state<ClientId>();
  progress = $state.raw<Learnt | null>(null);
  isStopping = $state(false);
  outcome = $state.raw<Consolidated>();
  refusal = $state.raw<Refusal>();

  async start(client: ClientId, limit: number, nightly: boolean) {
    if (this.client) return;
    this.dismiss();
    [this.client, this.progress, this.isStopping] = [client, null, false];
    const looking = setInterval(() => void this.#look(), LOOK_EVERY);
    try {
      this.outcome = await call("learn", { client, limit, nightly });
    } catch (thrown) {
      this.refusal = refusalOf(thrown);
    }
    clearInterval(looking);
    this.client = undefined;
  }

  async stop() {
    this.isStopping = true;
    await call("stop_learning", {});
  }

  dismiss() {
    [this.outcome, this.refusal] = [undefined, undefined];
  }

  async #look() {
    this.progress = await call("learning_progress", {});
    // Stop may have arrived before the run began.
    if (this.isStopping) await call("stop_learning", {});
  }
}

export const run = new Run();
