// Numbers, dates and lengths of time, in the window's language.

import { createSubscriber } from "svelte/reactivity";

const LOCALE = "en";
const TICK_MILLISECONDS = 10_000;

export const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60, second: 1 };
export type TimeUnit = keyof typeof SECONDS_IN;
const UNITS = Object.keys(SECONDS_IN) as TimeUnit[];

const numbers = new Intl.NumberFormat(LOCALE);
const plurals = new Intl.PluralRules(LOCALE);
const relative = new Intl.RelativeTimeFormat(LOCALE);
const dates = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium" });
const moments = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });

const followClock = createSubscriber((tick) => {
  const timer = setInterval(tick, TICK_MILLISECONDS);
  return () => clearInterval(timer);
});

export function number(value: number) {
  return numbers.format(value);
}

export function count(value: number, one: string, other = `${one}s`) {
  return `${number(value)} ${plurals.select(value) === "one" ? one : other}`;
}

export function moment(time: string) {
  return moments.format(Date.parse(time));
}

/** "5 minutes ago" or "in 3 days", and the date beyond a month. It keeps itself up to date. */
export function fromNow(time: string) {
  followClock();
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const unit = UNITS.find((unit) => Math.abs(seconds) >= SECONDS_IN[unit]) ?? "second";
  if (unit === "second") return seconds > 1 ? "in under a minute" : "just now";
  if (Math.abs(seconds) > 31 * SECONDS_IN.day) return dates.format(Date.parse(time));
  return relative.format(Math.round(seconds / SECONDS_IN[unit]), unit);
}

/** The same length of time in the largest unit that loses nothing. */
export function inWholeUnits(seconds: number) {
  const unit = UNITS.find((unit) => seconds % SECONDS_IN[unit] === 0) ?? "second";
  return { amount: seconds / SECONDS_IN[unit], unit };
}

export function duration(seconds: number) {
  const { amount, unit } = inWholeUnits(seconds);
  return count(amount, unit);
}
