// A file's facts as one item of Review.

import type { Group } from "../../lib/bindings.ts";
import { listOf } from "../../lib/format.ts";
import { t } from "./messages.ts";

/** "12 new facts and 1 changed fact". */
export function summaryOf({ heading, items, total }: Group) {
  if (heading.kind === "left") return t("leftLines", { count: total });
  const changed = items.filter((item) => item.would_replace.length > 0).length;
  return listOf([
    ...(changed < total ? [t("newLines", { count: total - changed })] : []),
    ...(changed > 0 ? [t("changedLines", { count: changed })] : []),
  ]);
}
