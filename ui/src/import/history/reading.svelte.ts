import { call } from "../../lib/api.ts";
import type { HistoryChoice, HistoryFound, HistoryReport } from "../../lib/bindings.ts";
import { ImportJob } from "../job.svelte.ts";

const ALL: HistoryChoice = { only: null, keeps_up: false };

export function keyOf({ client, project }: HistoryFound) {
  return `${client} ${project}`;
}

/** What was found of past conversations, what the owner has ticked, and the reading of that. */
export class HistoryReading {
  readonly job = new ImportJob();
  /** Files that the owner chose. Without any, the tools on this laptop. */
  paths = $state.raw<string[]>([]);
  preview = $state.raw<HistoryReport>();
  /** What is new, and then what was read before and has nothing new. */
  rows = $state.raw<HistoryFound[]>([]);
  outcome = $state.raw<HistoryReport>();
  keepsUp = $state(false);
  #unticked = $state.raw<string[]>([]);
  #saved = $state.raw<HistoryChoice>(ALL);

  get #ticked() {
    return this.rows.filter((row) => this.isTicked(row));
  }

  /** How many new conversations are ticked. */
  get count() {
    return this.#ticked.reduce((sum, { conversations }) => sum + conversations, 0);
  }

  /** Whether projects that come later are wanted too. */
  get takesAll() {
    return this.#unticked.length === 0;
  }

  /** Whether there is a choice to save, even with nothing new to read. */
  get isChanged() {
    const wasTicked = (row: HistoryFound) => this.isTicked(row) === covers(this.#saved, row);
    return this.keepsUp !== this.#saved.keeps_up || (this.keepsUp && !this.rows.every(wasTicked));
  }

  isTicked(row: HistoryFound) {
    return !this.#unticked.includes(keyOf(row));
  }

  tick(rows: HistoryFound[], isOn: boolean) {
    const keys = rows.map(keyOf);
    this.#unticked = [...this.#unticked.filter((key) => !keys.includes(key)), ...(isOn ? [] : keys)];
  }

  /** Counts what is there. It adds nothing. */
  async look(paths: string[] = []) {
    const isOfTools = paths.length === 0;
    const preview = await this.job.watch((job) =>
      call("import_history", { paths, choice: ALL, dry_run: true, job }),
    );
    if (!preview) return;
    const saved = (isOfTools && (await call("history_choice", {}))) || ALL;
    const earlier = isOfTools ? await call("history_sources", {}) : [];
    const isNew = (row: HistoryFound) => preview.found.some((other) => keyOf(other) === keyOf(row));
    this.rows = [...preview.found, ...earlier.filter((row) => !isNew(row))];
    this.#unticked = this.rows.filter((row) => !covers(saved, row)).map(keyOf);
    [this.paths, this.preview, this.#saved, this.keepsUp] = [paths, preview, saved, saved.keeps_up];
  }

  async read() {
    const { paths, keepsUp: keeps_up } = this;
    const only = this.takesAll ? null : this.#ticked.map(({ client, project }) => ({ client, project }));
    const choice = { only, keeps_up };
    const outcome = await this.job.watch((job) =>
      call("import_history", { paths, choice, dry_run: false, job }),
    );
    if (paths.length === 0 && outcome && !outcome.is_unfinished) await call("set_history_choice", { choice });
    this.outcome = outcome;
  }
}

/** The command line may have named a project by its last part, or left a part open. */
function covers({ only }: HistoryChoice, row: HistoryFound) {
  return (
    only?.some(
      ({ client, project }) =>
        [null, row.client].includes(client) && [null, row.project, row.name].includes(project),
    ) ?? true
  );
}
