import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../..");
const MANUAL = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const proseOf = (page: string) => read(page).replace(/^```[^]*?^```/gm, "");

function linksIn(page: string) {
  const links = proseOf(page)
    .replace(/`[^`\n]*`/g, "")
    .matchAll(/\]\(([^)\s]+)\)/g);
  return [...links].map(([, link]) => link).filter((link) => !/^\w+:/.test(link));
}

/** The anchors that GitHub gives a page's headings. */
function anchorsIn(page: string) {
  return [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{Letter}\p{Number} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function leadsSomewhere(page: string, link: string) {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(page), file) : page;
  return existsSync(join(ROOT, target)) && (!anchor || anchorsIn(target).includes(anchor));
}

test.for(["README.md", "CHANGELOG.md", ...MANUAL])(
  "each link in %s leads to a file and a heading",
  (page) => {
    expect(linksIn(page).filter((link) => !leadsSomewhere(page, link))).toEqual([]);
  },
);

test("the README leads to every page of the manual", () => {
  expect(linksIn("README.md").map((link) => link.split("#")[0])).toEqual(expect.arrayContaining(MANUAL));
});

test.for(MANUAL)("each path of the source that %s names is there", (page) => {
  const named = proseOf(page).matchAll(
    /`((?:crates|crdt|ui|src-tauri|tests|scripts|bench)\/[a-z\d][\w./-]*)`/g,
  );
  const paths = [...named].map(([, path]) => path).filter((path) => !path.includes("VERSION"));
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test("every picture is shown on some page", () => {
  const shown = MANUAL.flatMap(linksIn).filter((link) => link.startsWith("images/"));
  const pictures = readdirSync(join(ROOT, "docs/images")).map((name) => `images/${name}`);
  expect(pictures.filter((picture) => !shown.includes(picture))).toEqual([]);
});
