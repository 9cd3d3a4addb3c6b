import { expect, test } from "vitest";
import { spansOf } from "./spans.ts";

test("code and bold are told apart from plain words", () => {
  const styled = spansOf("**Never** edit `src/**/*.gen.ts`.").filter(
    ({ kind }) => kind === "bold" || kind === "code",
  );
  expect(styled).toEqual([
    { kind: "bold", text: "Never" },
    { kind: "code", text: "`src/**/*.gen.ts`" },
  ]);
});

test.for(["**a** `b`", "a ** b ` c", "```\ncode\n```", "****", "**<b>**\n`"])(
  "no character of %j is lost",
  (fact) => {
    expect(
      spansOf(fact)
        .map((span) => span.text)
        .join(""),
    ).toBe(fact);
  },
);
