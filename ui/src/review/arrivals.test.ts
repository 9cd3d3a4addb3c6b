import { expect, test } from "vitest";
import { withArrivals } from "./arrivals.ts";

const items = (ids: string) => ids.split("").map((memory_id) => ({ memory_id }));

test.for([
  { name: "an arrival leads", known: "cba", newest: "dc", more: true, shown: "dcba" },
  { name: "what is known is not repeated", known: "cba", newest: "cb", more: true, shown: "cba" },
  { name: "a late page revives no row", known: "ca", newest: "cba", more: false, shown: "ca" },
  { name: "the first arrivals show", known: "", newest: "ba", more: false, shown: "ba" },
  { name: "more than a page waits for the whole list", known: "a", newest: "ed", more: true, shown: "a" },
])("$name", ({ known, newest, more, shown }) => {
  expect(withArrivals(items(known), { items: items(newest), more })).toEqual(items(shown));
});
