import { untrack } from "svelte";
import type { MemoryRecord, Page } from "../lib/bindings.ts";
import { useCommands } from "../lib/commands.svelte.ts";
import { type Live, live } from "../lib/live.svelte.ts";
import { place } from "../lib/navigation.svelte.ts";
import { announce } from "../lib/toast.svelte.ts";
import { Cursor, MOST_SELECTED } from "./cursor.svelte.ts";
import { fetchAsDeep } from "./depth.ts";
import { t } from "./messages.ts";

const FIRST_PAGE = 50;
const NEXT_PAGE = 150;

export type Answer<Listing, Item = MemoryRecord> = Page<Item> & { listing: Listing };
type Fetch<Listing, Item> = (listing: Listing & { offset?: number; limit: number }) => Promise<Page<Item>>;

/** The pages of a listing that have been scrolled to, kept up to date, with a cursor and its keys. */
export class Results<Listing extends object, Item extends MemoryRecord> implements Live<
  Answer<Listing, Item>
> {
  readonly #fetch: Fetch<Listing, Item>;
  readonly #reloaded: Live<Answer<Listing, Item>>;
  #depth: { of?: Listing; rows: number } = { rows: FIRST_PAGE };
  #loading: Promise<void> | undefined;

  value = $derived.by(() => this.#reloaded.value);
  readonly items = $derived(this.value?.items ?? []);
  readonly cursor = new Cursor(() => this.items);

  constructor(fetch: Fetch<Listing, Item>, listing: () => Listing) {
    this.#fetch = fetch;
    this.#reloaded = live(async (listing: Listing) => {
      const depth = () => (this.#depth.of === listing ? this.#depth.rows : FIRST_PAGE);
      return { listing, ...(await fetchAsDeep(depth, (limit) => fetch({ ...listing, limit }))) };
    }, listing);

    const answered = $derived(this.value?.listing);
    /** A memory that another screen asked for, until the list that it opens with has come. */
    let wanted = place.memory;

    $effect(() => {
      this.cursor.id = place.memory;
      wanted = untrack(() => (answered === listing() ? undefined : place.memory));
    });

    // The cursor outlasts reloads, even one that takes its memory off the list, but not a new search.
    $effect(() => {
      if (!answered) return;
      untrack(() => {
        this.cursor.clear();
        this.cursor.id = wanted ?? this.items[0]?.memory_id;
        wanted = undefined;
      });
    });

    $effect(() => {
      this.cursor.id ??= this.items[0]?.memory_id;
    });

    useCommands(() => {
      const selectAll = { label: t("selectAll"), keys: "$mod+a", run: () => this.#selectAll() };
      return this.items.length > 0 ? [...this.cursor.commands(), selectAll] : [];
    });
  }

  get refusal() {
    return this.#reloaded.refusal;
  }

  more(limit = NEXT_PAGE) {
    return (this.#loading ??= this.#append(limit).finally(() => (this.#loading = undefined)));
  }

  async #append(limit: number) {
    const known = this.value;
    if (!known?.more) return;
    const offset = known.items.length;
    this.#depth = { of: known.listing, rows: offset + limit };
    const next = await this.#fetch({ ...known.listing, offset, limit });
    if (this.value?.listing !== known.listing || this.items.length > offset) return;
    // A memory added meanwhile shifts the pages, so that a row may come twice.
    const isKnown = Object.fromEntries(this.items.map((record) => [record.memory_id, true]));
    const added = next.items.filter((record) => !isKnown[record.memory_id]);
    this.value = { listing: known.listing, items: [...this.items, ...added], more: next.more };
  }

  async #selectAll() {
    await this.#loading;
    if (this.items.length < MOST_SELECTED) await this.more(MOST_SELECTED - this.items.length);
    this.cursor.tick(this.items);
    if (this.value?.more) announce(t("onlyFirstSelected", { count: this.items.length }));
  }
}
