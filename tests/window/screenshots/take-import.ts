import { test } from "vitest";
import { AppWindow, KEYS } from "../../support/window.ts";
import { photograph } from "./camera.ts";

const RULES = `# Shop

## Testing
- Run \`pnpm test\` before every commit.
- The checkout tests are failing today.
- اكتب رسائل الإيداع بالإنجليزية.

## Decisions
- We decided on Postgres.

@missing.md
`;

test("import and export", async () => {
  const { laptop, window } = await AppWindow.onNewLaptop();
  laptop.write("notes/CLAUDE.md", RULES + "\n".repeat(200));
  laptop.write("notes/memory/2026-02-10.md", "## Standup\n- Raj fixed the queue.");
  laptop.write(
    "notes/people.csv",
    Buffer.from("fact;date\nZo\xeb leads design.;\nAnn is away.;01/02/2024", "latin1"),
  );
  laptop.write(
    "notes/export.json",
    JSON.stringify([{ content: "Bills go out monthly.", cwd: "/gone/harbour" }]),
  );
  await window.press("Import");
  await photograph(window, "import-choose");
  await window.fill("Or type a path", `${laptop.home}/notes${KEYS.enter}`);
  await window.dialog.shows("Found");
  await photograph(window, "import-preview");
  await window.press(/^Import \d/);
  await window.dialog.shows("Imported");
  await photograph(window, "import-done");
  await window.dialog.press("Undo");
  await window.dialog.shows("Undo this import?");
  await photograph(window, "import-undo");
  await window.dialog.press("Cancel");
  await window.finish("Close");
  await window.goTo("Files");
  await window.press("Export");
  await photograph(window, "export");
}, 300_000);
