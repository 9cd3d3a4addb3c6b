import { expect, test } from "vitest";
import { reloader } from "./reloader.ts";

const turn = () => new Promise((done) => setTimeout(done));

test("requests during a run share the one run that follows it", async () => {
  const finishers: (() => void)[] = [];
  const reload = reloader(() => new Promise((finish) => finishers.push(finish)));
  const settled: string[] = [];

  void reload().then(() => settled.push("first"));
  await turn();
  for (const name of ["second", "third"]) void reload().then(() => settled.push(name));
  await turn();
  expect(finishers).toHaveLength(1);

  finishers[0]?.();
  await turn();
  expect(settled).toEqual(["first"]);

  finishers[1]?.();
  await turn();
  expect(settled).toEqual(["first", "second", "third"]);
  expect(finishers).toHaveLength(2);
});

test("a failed run does not stop later ones", async () => {
  const outcomes = [() => Promise.reject(new Error("busy")), () => Promise.resolve()];
  const reload = reloader(async () => outcomes.shift()?.());
  await expect(reload()).rejects.toThrow("busy");
  await expect(reload()).resolves.toBeUndefined();
});
