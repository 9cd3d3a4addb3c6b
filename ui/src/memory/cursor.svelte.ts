import { SvelteMap } from "svelte/reactivity";
import type { MemoryId, MemoryRecord } from "../lib/bindings.ts";
import type { Command } from "../lib/commands.svelte.ts";
import { t } from "./messages.ts";

const PAGE_STEP = 10;
/** How many memories Select all loads. */
export const MOST_SELECTED = 5000;

/** The row that the keys act on, and the rows that are ticked. */
export class Cursor<Item extends MemoryRecord = MemoryRecord> {
  /** It may name a memory that has left the list, or never was in it. */
  id = $state<MemoryId>();
  /** With the words that were ticked, since a tick does not carry over to other words. */
  readonly #ticks = new SvelteMap<MemoryId, string>();
  readonly #rows: () => Item[];
  readonly #tickable: () => Item[];
  #earlierOrder: MemoryId[] = [];

  /** `tickable` may hold more than `rows`, as when a group is folded. */
  constructor(rows: () => Item[], tickable = rows) {
    this.#rows = rows;
    this.#tickable = tickable;
    $effect(() => {
      if (this.item) this.#earlierOrder = rows().map((row) => row.memory_id);
    });
    $effect(() => {
      if (this.ticked.length === 0) this.#ticks.clear();
    });
  }

  readonly item = $derived.by(() => this.#rows().find((row) => row.memory_id === this.id));
  readonly ticked = $derived.by(() => this.#tickable().filter((row) => this.isTicked(row)));

  /** The row under the cursor or, once that has left, the one that followed it. */
  readonly nearest = $derived.by((): Item | undefined => {
    if (this.item) return this.item;
    const byId = Object.fromEntries(this.#rows().map((row) => [row.memory_id, row]));
    const at = this.id ? this.#earlierOrder.indexOf(this.id) : -1;
    const around =
      at < 0 ? [] : [...this.#earlierOrder.slice(at), ...this.#earlierOrder.slice(0, at).reverse()];
    return byId[around.find((id) => id in byId) ?? ""] ?? this.#rows()[0];
  });

  move(step: number) {
    const rows = this.#rows();
    if (!this.nearest) return;
    const to = rows.indexOf(this.nearest) + (this.item || step < 0 ? step : step - 1);
    this.id = rows[Math.min(Math.max(to, 0), rows.length - 1)]?.memory_id;
  }

  /** Goes on from a memory that is no more. */
  leave() {
    this.id = this.item ? undefined : this.nearest?.memory_id;
  }

  isTicked(row: MemoryRecord) {
    return this.#ticks.get(row.memory_id) === row.fact;
  }

  areTicked(rows: MemoryRecord[]) {
    return rows.length > 0 && rows.every((row) => this.isTicked(row));
  }

  tick(rows: MemoryRecord[], isTicked = true) {
    for (const { memory_id, fact } of rows) {
      if (isTicked) this.#ticks.set(memory_id, fact);
      else this.#ticks.delete(memory_id);
    }
  }

  /** Ticks them all, or unticks them if they all are. */
  toggle(rows: MemoryRecord[]) {
    this.tick(rows, !this.areTicked(rows));
  }

  /** Ticks every row from the cursor to `row`, and goes there. */
  tickUpTo(row: MemoryRecord) {
    const rows = this.#rows();
    const [from, to] = [this.nearest, row].map((end) => rows.findIndex((one) => one === end)) as [
      number,
      number,
    ];
    this.tick(rows.slice(Math.min(from, to), Math.max(from, to) + 1));
    this.id = row.memory_id;
  }

  clear() {
    this.#ticks.clear();
  }

  #extend(step: number) {
    const rows = this.#rows();
    const next = this.nearest && rows[rows.indexOf(this.nearest) + step];
    if (!next || !this.nearest) return;
    // Going back over the ticked rows gives them up again.
    const isGoingBack = this.isTicked(next) && this.isTicked(this.nearest);
    this.tick(isGoingBack ? [this.nearest] : [this.nearest, next], !isGoingBack);
    this.id = next.memory_id;
  }

  commands(): Command[] {
    const moving = (label: string, keys: string[], run: () => void) => ({
      label,
      keys,
      run,
      repeats: true,
      keysOnly: true,
    });
    const clear = { label: t("clearSelection"), keys: "Escape", run: () => this.clear() };
    return [
      moving(t("next"), ["ArrowDown", "j"], () => this.move(1)),
      moving(t("previous"), ["ArrowUp", "k"], () => this.move(-1)),
      moving(t("tenDown"), ["PageDown"], () => this.move(PAGE_STEP)),
      moving(t("tenUp"), ["PageUp"], () => this.move(-PAGE_STEP)),
      moving(t("first"), ["Home"], () => this.move(-Infinity)),
      moving(t("last"), ["End"], () => this.move(Infinity)),
      { label: t("select"), keys: "x", run: () => this.item && this.toggle([this.item]) },
      moving(t("selectDown"), ["Shift+ArrowDown", "Shift+j"], () => this.#extend(1)),
      moving(t("selectUp"), ["Shift+ArrowUp", "Shift+k"], () => this.#extend(-1)),
      ...(this.ticked.length > 0 ? [clear] : []),
    ];
  }
}
