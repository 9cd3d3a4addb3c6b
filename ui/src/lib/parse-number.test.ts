import { expect, test } from "vitest";
import { parseNumber } from "./parse-number.ts";

test.for([
  ["14", 14],
  ["۱۴", 14],
  ["١٤", 14],
  [" ۱4 ", 14],
  ["٠١٢٣٤٥٦٧٨٩", 123456789],
  ["۰۱۲۳۴۵۶۷۸۹", 123456789],
  ["۱٫۵", 1.5],
  ["1,5", 1.5],
  ["١٬٠٠٠", 1000],
  ["1,000", 1000],
  ["", null],
  ["-3", null],
  ["two", null],
] as const)("%s is %s", ([typed, value]) => {
  expect(parseNumber(typed)).toBe(value);
});
