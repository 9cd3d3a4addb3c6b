import type { Growth } from "../lib/bindings.ts";
import { SECONDS_IN } from "../lib/format.ts";

const DAY = SECONDS_IN.day * 1000;
const SHORTEST_DAYS = 14;
const MOST_POINTS = 90;

/** How many facts there were on evenly spaced days, from before the first until today. */
export function runningTotals(growth: Growth[], now: number) {
  const offset = new Date(now).getTimezoneOffset() * SECONDS_IN.minute * 1000;
  const today = Math.floor((now - offset) / DAY);
  // Another laptop's clock may be ahead.
  const days = growth.map(({ day, added }) => ({ day: Math.min(Date.parse(day) / DAY, today), added }));
  const span = Math.max(today - (days[0]?.day ?? today) + 1, SHORTEST_DAYS);
  const step = Math.ceil(span / MOST_POINTS);
  const steps = Math.ceil(span / step);
  return Array.from({ length: steps + 1 }, (_, index) => {
    const until = today - (steps - index) * step;
    const count = days.reduce((sum, { day, added }) => (day <= until ? sum + added : sum), 0);
    return { at: new Date((until + 0.5) * DAY + offset).toISOString(), count };
  });
}

export function addedWithin(days: number, growth: Growth[], now: number) {
  return growth.reduce((sum, { day, added }) => (Date.parse(day) > now - days * DAY ? sum + added : sum), 0);
}
