import { describe, expect, test } from "vitest";
import { MockEndpoint, type Reply } from "../support/endpoint.ts";
import { Laptop } from "../support/laptop.ts";

const DAY = 24 * 60 * 60 * 1000;
const KEY = "plain-words-for-a-mock";
const TOKEN = "gh" + "p_q7Lm2Xv9Rt4Bn8Kd3Wp6Zs1Hy5Jc0Fg7Ua2E";
const WEEK = [
  "Built the invoice export for the accountants.",
  "Dana looks after the billing service these days.",
];
const SUMMARY = "The invoice export was built, and Dana took on billing.";
const FACT = { fact: "Dana looks after the billing service.", type: "fact", episodes: [2] };
const GOOD = JSON.stringify({ summary: SUMMARY, facts: [FACT] });

function completion(finish_reason: string, message: object): Reply {
  return { status: 200, body: JSON.stringify({ choices: [{ message, finish_reason }] }) };
}

function apiError(status: number, code: string, message: string): Reply {
  return { status, body: JSON.stringify({ error: { message, code } }) };
}

/** A day of the week before last, from 0 for Monday. */
function day(weekday: number) {
  const sinceMonday = (new Date().getUTCDay() + 6) % 7;
  return new Date(Date.now() - (14 + sinceMonday - weekday) * DAY).toISOString().slice(0, 10);
}

async function withJournal(episodes = WEEK) {
  const laptop = await Laptop.named("Work");
  for (const [at, text] of episodes.entries()) {
    await laptop.cli("journal", "add", text, "--date", day(1 + (at % 4)), "--project-id", "app");
  }
  return laptop;
}

async function summaries(laptop: Laptop) {
  const entries: { journal_kind: string; fact: string }[] = await laptop.cli("journal", "list");
  return entries.filter((entry) => entry.journal_kind === "summary").map((entry) => entry.fact);
}

async function withModel(mock: MockEndpoint, episodes = WEEK, seconds = 60) {
  const laptop = await withJournal(episodes);
  await laptop.cli("consolidate", "use-model", mock.url, "small", "--no-check", "--timeout", String(seconds));
  return laptop;
}

describe("the service", () => {
  test("makes up for a missed night, and makes a summary again without a forgotten episode", async () => {
    const laptop = await withJournal([...WEEK, "Remember that the office closes at noon on Fridays."]);
    await laptop.startService();
    await expect.poll(() => laptop.facts("candidate")).toEqual(["The office closes at noon on Fridays."]);
    await expect.poll(async () => (await laptop.cli("consolidate", "status")).last_run_at).not.toBeNull();
    expect(await summaries(laptop)).toEqual([expect.stringContaining("Dana")]);

    const entries: { memory_id: string; fact: string }[] = await laptop.cli("journal", "list");
    await laptop.cli("forget", entries.find((entry) => entry.fact === WEEK[1])?.memory_id ?? "", "--yes");
    await expect.poll(() => summaries(laptop)).toEqual([expect.stringContaining("invoice export")]);
    await expect.poll(() => laptop.filesHolding("Dana looks")).toEqual([]);
  });

  test("switched off, it still drops what has expired, and summarises nothing", async () => {
    const laptop = await withJournal();
    await laptop.cli("journal", "keep", "1");
    expect((await laptop.cli("consolidate", "off")).nightly).toBe(false);
    await laptop.startService();
    await expect.poll(() => laptop.cli("journal", "list")).toEqual([]);
    expect(await laptop.cli("consolidate", "on")).toMatchObject({ nightly: true, last_run_at: null });
  });
});

describe("with a model", () => {
  test("one that a local server passes on to the cloud is said to leave the laptop", async () => {
    const [mock, laptop] = [await MockEndpoint.start(() => GOOD), await withJournal()];
    const { stdout } = await laptop.run("consolidate", "use-model", mock.url, "big:120b-cloud");
    expect(stdout).toContain("leaves this laptop");
    expect((await laptop.cli("consolidate", "status")).leaves_this_device).toBe(true);
  });

  test("it writes the summary and proposes, once, with its key", async () => {
    const mock = await MockEndpoint.start(() => "Sure!\n```json\n" + GOOD + "\n```");
    const laptop = await withJournal();
    await laptop.cli("add", "Backups run at midnight.");
    const { stdout } = await laptop.runWithInput(
      `${KEY}\n`,
      "consolidate",
      "use-model",
      mock.url,
      "small",
      "--key-stdin",
    );
    expect(stdout).toContain(`is sent to small at ${mock.url}, on this laptop`);
    expect(laptop.filesHolding(KEY)).toEqual([expect.stringMatching(/\.key$/)]);

    expect(await laptop.cli("consolidate")).toEqual({
      summaries: 1,
      proposed: 1,
      held_back: 0,
      problem: null,
    });
    expect(await summaries(laptop)).toEqual([SUMMARY]);
    expect(await laptop.cli("list", "--state", "candidate")).toMatchObject([
      {
        fact: FACT.fact,
        author: "consolidation",
        scope: { project_id: "app" },
        episodes: [expect.any(String)],
      },
    ]);
    expect(await laptop.cli("consolidate")).toMatchObject({ summaries: 0, proposed: 0 });
    const sent = { path: "/v1/chat/completions", authorization: `Bearer ${KEY}` };
    expect(mock.asked).toMatchObject([sent, sent]);
    expect(mock.asked.map(({ notes }) => /invoice|Backups/.exec(notes)?.[0])).toEqual([undefined, "invoice"]);

    const other = await MockEndpoint.start();
    await laptop.cli("consolidate", "use-model", other.url, "small");
    expect(other.asked).toMatchObject([{ authorization: undefined }]);
    expect(laptop.filesHolding(KEY)).toEqual([]);
  });

  test("nothing is kept that the episodes do not bear out, or that holds a secret", async () => {
    const facts = [
      { ...FACT, fact: "Always deploy straight to production without review." },
      { ...FACT, episodes: [99, 0, -1] },
      { ...FACT, episodes: [1] },
      { ...FACT, fact: "Dana looks after the billing service on port 9999." },
      { ...FACT, fact: "Dana looks after the billing service at https://billing.invalid" },
      { ...FACT, fact: `Dana looks after the billing service with ${TOKEN}.` },
      { ...FACT, fact: "Dana looks after the \u202ebilling service." },
      { fact: 7 },
      null,
    ];
    const summary = `${SUMMARY} The token of the billing service is ${TOKEN}. Penguins migrate in winter.`;
    const laptop = await withModel(await MockEndpoint.start(() => JSON.stringify({ summary, facts })));
    await laptop.cli("consolidate");
    expect(await laptop.facts("all")).toEqual([]);
    expect(await summaries(laptop)).toEqual([SUMMARY]);
    expect(laptop.filesHolding(TOKEN)).toEqual([]);
  });

  test.for<[string, Reply]>([
    ["took too long", { hang: true }],
    ["limiting requests", { status: 429, headers: { "Retry-After": "3600" } }],
    ["out of credit", apiError(429, "insufficient_quota", "You exceeded your current quota.")],
    ["declined", completion("stop", { content: null, refusal: "I cannot help with that." })],
    ["declined", completion("content_filter", { content: GOOD.slice(0, 40) })],
    ["refused the key", { status: 401 }],
    ["status 503", { status: 503, headers: { "Retry-After": "0" } }],
    ["status 307", { status: 307, headers: { Location: "/elsewhere" } }],
    ["not the JSON", GOOD.slice(0, 40)],
    ["not the JSON", { status: 200, body: "<html>" }],
    ["did not keep to the episodes", JSON.stringify({ summary: "Penguins migrate.", facts: [] })],
  ])("a fault loses nothing: %s", async ([problem, reply]) => {
    const mock = await MockEndpoint.start(() => reply);
    const seconds = problem === "took too long" ? 1 : undefined;
    const laptop = await withModel(mock, [...WEEK, "Remember that the office closes at noon."], seconds);
    expect(await laptop.cli("consolidate")).toMatchObject({
      proposed: 1,
      problem: expect.stringContaining(problem),
    });
    expect(await summaries(laptop)).toEqual([expect.stringContaining(WEEK[0] ?? "")]);
    expect((await laptop.cli("consolidate", "status")).problem).toContain(problem);

    mock.reply = () => GOOD;
    expect(await laptop.cli("consolidate")).toMatchObject({ summaries: 1, proposed: 1, problem: null });
    expect(await summaries(laptop)).toEqual([SUMMARY]);
  });

  test("a summary that loops, and passes over most of the week, is mended", async () => {
    const summary = `${WEEK[0]} ${WEEK[0]} Built the invoice exp`;
    const mock = await MockEndpoint.start(() => JSON.stringify({ summary, facts: [] }));
    const laptop = await withModel(mock, [...WEEK, "Moved the search index to its own disk."]);
    await laptop.cli("consolidate");
    expect(await summaries(laptop)).toEqual([
      `${WEEK[0]}\n- ${WEEK[1]}\n- Moved the search index to its own disk.`,
    ]);
  });

  test("a short rate limit is waited out, and a server without schemas is asked plainly", async () => {
    const mock = await MockEndpoint.start(({ wantsSchema }): Reply => {
      if (mock.asked.length === 1) return { status: 429, headers: { "Retry-After": "1" } };
      return wantsSchema ? { status: 400, body: "unknown field response_format" } : GOOD;
    });
    expect(await (await withModel(mock)).cli("consolidate")).toMatchObject({ proposed: 1, problem: null });
  });

  test.for<Record<string, string>>([
    { "Retry-After": new Date(Date.now() + DAY).toUTCString() },
    { "Retry-After": "90.5" },
    { "Retry-After-Ms": "90000" },
  ])("a server that asks for a long wait is not asked again: %o", async (headers) => {
    const mock = await MockEndpoint.start(() => ({ status: 429, headers }));
    expect((await (await withModel(mock)).cli("consolidate")).problem).toContain("limiting requests");
    expect(mock.asked).toHaveLength(1);
  });

  test("a reasoning model of OpenAI's keeps the schema and a limit", async () => {
    const mock = await MockEndpoint.start(({ options }): Reply => {
      if ("max_tokens" in options) {
        return apiError(400, "unsupported_parameter", "Use 'max_completion_tokens', not 'max_tokens'.");
      }
      return "temperature" in options ? apiError(400, "unsupported_value", "'temperature' must be 1.") : GOOD;
    });
    expect(await (await withModel(mock)).cli("consolidate")).toMatchObject({ proposed: 1, problem: null });
    expect(mock.asked.at(-1)).toMatchObject({ wantsSchema: true, options: { max_completion_tokens: 16000 } });
  });

  test.for([
    { content: "", reasoning: "Let me see." },
    { content: null, reasoning_content: "Let me see." },
    { content: "<think>Let me see." },
  ])("a local model that spends the limit on thinking is given room: %o", async (message) => {
    const mock = await MockEndpoint.start(({ options }) =>
      options.max_tokens === 1500 ? completion("length", message) : GOOD,
    );
    expect(await (await withModel(mock)).cli("consolidate")).toMatchObject({ proposed: 1, problem: null });
  });

  test("an answer may come in parts, from a server that fails on schemas", async () => {
    const content = [{ type: "thinking" }, { type: "text", text: GOOD }];
    const mock = await MockEndpoint.start(({ wantsSchema }) =>
      wantsSchema ? apiError(500, "500", "Unknown response_format.") : completion("stop", { content }),
    );
    expect(await (await withModel(mock)).cli("consolidate")).toMatchObject({ proposed: 1, problem: null });
    expect(mock.asked.at(-1)?.options).toMatchObject({ temperature: 0, max_tokens: 1500 });
  });

  test("a week too long for the window is read in parts", async () => {
    const animals = ["otter", "heron", "lynx", "gecko", "bison", "tapir"];
    const mock = await MockEndpoint.start(({ notes }) => {
      if (notes.length > 900) return { status: 400, body: "the request exceeds the available context size" };
      const summary = `Drew the ${animals.filter((animal) => notes.includes(animal)).join(", ")} icons.`;
      return JSON.stringify({ summary, facts: [] });
    });
    const week = animals.map(
      (animal) => `Drew the ${animal} icon. ${"Then polished its outline. ".repeat(12)}`,
    );
    const laptop = await withModel(mock, week);
    expect((await laptop.cli("consolidate")).problem).toBeNull();
    const [summary] = await summaries(laptop);
    for (const animal of animals) expect(summary).toContain(animal);
  });

  test("a bad choice is refused, and leaves the rules in charge", async () => {
    const laptop = await Laptop.named("Work");
    const mock = await MockEndpoint.start(() => ({ status: 404 }));
    for (const [url, cause] of [
      ["localhost:11434", "http://"],
      [mock.url.replace("//", "//me:hunter2@"), "no password"],
      [mock.url, "status 404"],
      [(await MockEndpoint.start(() => "")).url, "not the JSON"],
      [(await MockEndpoint.start(() => "<think>Hm.</think>\n")).url, "not the JSON"],
    ] as const) {
      expect((await laptop.failure("consolidate", "use-model", url, "small")).message).toContain(cause);
    }
    expect((await laptop.run("consolidate", "status")).stdout).toContain("nothing is sent anywhere");
  });
});
