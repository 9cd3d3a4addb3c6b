import { expect, test } from "vitest";
import { passage } from "./passage.ts";

test("a long turn is quoted from where it says the lesson", () => {
  const fact = "Keep commits small.";
  expect(passage("Fix it. And keep commits small", fact)).toBe("Fix it. And keep commits small");
  expect(passage("Fix the parser.\nThen push. Keep commits small!", fact)).toBe("… Keep commits small!");
  expect(passage("Fix the parser.\nThen push.", fact)).toBe("Fix the parser.\nThen push.");
});
