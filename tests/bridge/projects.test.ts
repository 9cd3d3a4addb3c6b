import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join, parse } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Laptop, ON_WINDOWS } from "../support/laptop.ts";
import { clientWithRoots, folder, git, repository } from "./support/checkouts.ts";
import { addAll, APP, scene, SITE } from "./support/scene.ts";

const APP_REMOTE = "git@example.org:team/app.git";
const SITE_REMOTE = "git@example.org:team/site.git";
const uri = (path: string) => pathToFileURL(path).href;

async function projectIn(laptop: Laptop, cwd: string, launch = {}) {
  const agent = await Agent.connect(laptop, "coder", { cwd, ...launch });
  const { project_id } = await agent.status();
  // Windows does not let a folder go while a program works in it.
  await agent.client.close();
  return project_id;
}

describe("a repository", () => {
  test("is known by its remote however that is spelt, without its credentials", async () => {
    const laptop = await Laptop.bare();
    const password = "hunter" + "2secret";
    const remotes = [
      APP_REMOTE,
      "ssh://git@example.org:2222/team/app",
      `https://ada:${password}@Example.org/team/app.git/`,
    ];
    for (const [index, remote] of remotes.entries()) {
      expect(await projectIn(laptop, repository(laptop, `clone-${index}`, remote))).toBe(APP);
    }
    expect(laptop.filesHolding(password, laptop.vault)).toEqual([]);
  });

  test.each([APP_REMOTE, undefined])(
    "with the remote %s is one project in subfolders, worktrees and clones",
    async (remote) => {
      const laptop = await Laptop.bare();
      const main = repository(laptop, "app", remote);
      git(laptop, main, "worktree", "add", "../tree");
      git(laptop, laptop.home, "clone", "app", "copy");
      const project = await projectIn(laptop, main);
      expect(project).toContain(remote ? APP : git(laptop, main, "rev-parse", "HEAD"));
      for (const place of ["app/src/deep", "tree", "tree/src", "copy"]) {
        expect(await projectIn(laptop, folder(laptop, place)), place).toBe(project);
        expect(
          await projectIn(await Laptop.bare(), folder(laptop, place)),
          `${place} on another laptop`,
        ).toBe(project);
      }
    },
  );

  test("is not its namesake, nor the one that it is nested in, nor one that had its path", async () => {
    const laptop = await Laptop.bare();
    const projects = [];
    for (const place of ["work/app", "play/app", "work/app/vendor/app"])
      projects.push(await projectIn(laptop, repository(laptop, place)));
    rmSync(join(laptop.home, "play/app"), { recursive: true });
    projects.push(await projectIn(laptop, repository(laptop, "play/app", SITE_REMOTE)));
    expect(new Set(projects).size).toBe(4);
  });

  test.skipIf(ON_WINDOWS)("is found through a symbolic link, and without git on the path", async () => {
    const laptop = await Laptop.bare();
    const link = join(laptop.home, "link");
    symlinkSync(repository(laptop, "app", APP_REMOTE), link);
    expect(await projectIn(laptop, link, { env: { PATH: "" } })).toBe(APP);
  });

  test("keeps its memories as it gains a commit and a remote, which is renamed, and then moves", async () => {
    const laptop = await Laptop.named("desk");
    let cwd = folder(laptop, "app");
    git(laptop, cwd, "init");
    const first = await Agent.granted(laptop, "coder", "delegated-candidate", { cwd });
    await laptop.cli("approve", (await first.store("Uses pnpm", { scope: "PROJECT" })).memory_id);
    await first.client.close();
    const steps = [
      () => git(laptop, cwd, "commit", "--allow-empty", "-m", "Start"),
      () => git(laptop, cwd, "remote", "add", "origin", APP_REMOTE),
      () => git(laptop, cwd, "remote", "rename", "origin", "upstream"),
      () => git(laptop, cwd, "remote", "set-url", "upstream", "git@example.org:team/renamed.git"),
      () => renameSync(cwd, (cwd = join(laptop.home, "moved"))),
    ];
    for (const step of steps) {
      step();
      const agent = await Agent.connect(laptop, "coder", { cwd });
      expect(await agent.recall("pnpm"), String(step)).toEqual(["Uses pnpm"]);
      await agent.client.close();
    }
  });

  test("that gains a remote under an open bridge stays one project with later bridges", async () => {
    const laptop = await Laptop.named("desk");
    const cwd = repository(laptop, "app");
    const early = await Agent.granted(laptop, "coder", "delegated-candidate", { cwd });
    await early.status();
    git(laptop, cwd, "remote", "add", "origin", APP_REMOTE);
    const late = await Agent.connect(laptop, "coder", { cwd });
    await late.status();
    expect((await early.status()).project_id).toBe(APP);
    await laptop.cli("approve", (await early.store("Uses pnpm")).memory_id);
    await laptop.cli("approve", (await late.store("Uses vite")).memory_id);
    for (const agent of [early, late])
      expect((await agent.recall("uses")).sort()).toEqual(["Uses pnpm", "Uses vite"]);
  });

  test("that shares its first commit with another is apart from it once each has a remote", async () => {
    const laptop = await Laptop.named("desk");
    const app = repository(laptop, "app");
    git(laptop, laptop.home, "clone", "app", "site");
    const site = join(laptop.home, "site");
    await laptop.cli("add", "Note from the template", "--project-id", site);
    git(laptop, site, "remote", "set-url", "origin", SITE_REMOTE);
    await laptop.cli("add", "Note on the app", "--project-id", app);
    git(laptop, app, "remote", "add", "origin", APP_REMOTE);
    await laptop.cli("add", "Note on the site", "--project-id", site);
    const notes = async (cwd: string) =>
      (await (await Agent.connect(laptop, "coder", { cwd })).recall("note")).sort();
    expect(await notes(app)).toEqual(["Note from the template", "Note on the app"]);
    expect(await notes(site)).toEqual(["Note from the template", "Note on the site"]);

    expect(await laptop.cli("projects", "review")).toMatchObject([{ to: APP }, { to: SITE }]);
    await laptop.cli("projects", "moved", APP);
    expect(await laptop.cli("projects", "forked", SITE)).toEqual([]);
    expect(await notes(site)).toEqual(["Note from the template", "Note on the site"]);
    expect((await laptop.failure("projects", "moved", SITE)).error_code).toBe("INVALID_STATE");
  });

  test.skipIf(ON_WINDOWS)(
    "behind an SSH alias is the same one, with what was filed under the alias",
    async () => {
      const laptop = await Laptop.named("desk");
      const aliased = repository(laptop, "aliased", "git@work:team/app.git");
      const plain = repository(laptop, "plain", APP_REMOTE);
      await laptop.cli("add", "Note by the alias", "--project-id", aliased);
      await laptop.cli("add", "Note by the host", "--project-id", plain);
      await laptop.cli("add", "Note on the site", "--project-id", SITE);
      laptop.write(".ssh/config", "Host work\n  HostName example.org\n");
      const notes = async (cwd: string) =>
        (await (await Agent.connect(laptop, "coder", { cwd })).recall("note")).sort();
      for (const cwd of [aliased, plain])
        expect(await notes(cwd)).toEqual(["Note by the alias", "Note by the host"]);
      expect(await laptop.cli("projects", "review")).toEqual([]);

      // A rewrite that leads to another repository joins nothing.
      git(laptop, plain, "config", `url.${SITE_REMOTE}.insteadOf`, APP_REMOTE);
      await notes(plain);
      expect(await notes(aliased)).toEqual(["Note by the alias", "Note by the host"]);
    },
  );

  test.skipIf(ON_WINDOWS)("that is deleted under an open bridge leaves it bound", async () => {
    const laptop = await Laptop.bare();
    repository(laptop, "site", SITE_REMOTE);
    const cwd = repository(laptop, "site/app", APP_REMOTE);
    const agent = await Agent.connect(laptop, "coder", { cwd });
    await agent.status();
    rmSync(cwd, { recursive: true });
    // Once a bridge that started later has looked at its folder again, this one is due to as well.
    const clock = repository(laptop, "clock");
    const later = await Agent.connect(laptop, "coder", { cwd: clock });
    await later.status();
    git(laptop, clock, "remote", "add", "origin", "git@example.org:clock");
    await expect.poll(async () => (await later.status()).project_id).toBe("example.org/clock");
    expect((await agent.status()).project_id).toBe(APP);
  });
});

describe("where the project comes from", () => {
  test("the flag beats the roots, which beat the variable, which beats the working folder", async () => {
    const laptop = await Laptop.bare();
    const [root, variable, cwd] = ["root", "variable", "cwd"].map((name) =>
      repository(laptop, name, `git@example.org:${name}`),
    );
    const env = { CLAUDE_PROJECT_DIR: variable };
    const project = async (roots: string[], launch: object) =>
      (
        await (
          await Agent.connect(
            laptop,
            clientWithRoots("coder", () => roots),
            { cwd, ...launch },
          )
        ).status()
      ).project_id;
    expect(await project([uri(root)], { env, flags: ["--project-id", "flag"] })).toBe("flag");
    expect(await project([uri(root)], { env })).toBe("example.org/root");
    expect(await project([], { env })).toBe("example.org/variable");
    expect(
      await project([], { env: { CLAUDE_PROJECT_DIR: "" }, flags: ["--project-id", "${workspaceFolder}"] }),
    ).toBe("example.org/cwd");
  });

  test("a root may be escaped, end in a slash, or be a bare path", async () => {
    const laptop = await Laptop.bare();
    const app = repository(laptop, "my äpp", APP_REMOTE);
    for (const root of [`${uri(app)}/`, app]) {
      const agent = await Agent.connect(
        laptop,
        clientWithRoots("coder", () => [root]),
      );
      expect((await agent.status()).project_id, root).toBe(APP);
    }
  });

  test.each<[string, () => Promise<string[]>]>([
    ["fail", () => Promise.reject(new Error("No workspace"))],
    ["never come", () => new Promise(() => {})],
    ["are elsewhere", async () => ["vscode-remote://ssh/app", "file:///no/such/folder"]],
  ])("if the roots %s, the working folder counts", async (_, roots) => {
    const laptop = await Laptop.bare();
    const agent = await Agent.connect(laptop, clientWithRoots("coder", roots), {
      cwd: repository(laptop, "app", APP_REMOTE),
    });
    expect((await agent.status()).project_id).toBe(APP);
  });

  test("a change of roots moves the connection", async () => {
    const laptop = await Laptop.bare();
    let root = repository(laptop, "app", APP_REMOTE);
    const agent = await Agent.connect(
      laptop,
      clientWithRoots("coder", () => [uri(root)]),
    );
    expect((await agent.status()).project_id).toBe(APP);
    root = repository(laptop, "site", SITE_REMOTE);
    await agent.client.sendRootsListChanged();
    expect((await agent.status()).project_id).toBe(SITE);
  });

  test("with several repositories, reads cover each and a write names one", async () => {
    const { laptop } = await scene();
    await addAll(
      laptop,
      [APP, SITE, "other"].map((project_id) => ({ fact: `Note on ${project_id}`, project_id })),
    );
    const roots = [repository(laptop, "app", APP_REMOTE), repository(laptop, "site", SITE_REMOTE)].map(uri);
    const agent = await Agent.connect(
      laptop,
      clientWithRoots("coder", () => roots),
    );
    expect((await agent.recall("note")).sort()).toEqual([`Note on ${APP}`, `Note on ${SITE}`]);
    expect(await agent.call("memory_store", { fact: "Is slow" })).toMatchObject({
      error_code: "UNKNOWN_PROJECT_ID",
      message: expect.stringContaining(SITE),
    });
    expect((await agent.store("Is slow", { project_id: "site" })).scope.project_id).toBe(SITE);
    expect(await agent.refusal("memory_store", { fact: "Is slow", project_id: "other" })).toBe(
      "BOUND_CONTEXT_IDENTITY_MISMATCH",
    );
  });

  test("a folder outside git is a project only once a client names it", async () => {
    const laptop = await Laptop.bare();
    const notes = folder(laptop, "notes");
    expect(await projectIn(laptop, notes)).toBeNull();
    const named = await projectIn(laptop, laptop.home, { env: { CLAUDE_PROJECT_DIR: notes } });
    expect(named).toBeTypeOf("string");
    expect(await projectIn(laptop, folder(laptop, "notes/drafts"))).toBe(named);
  });
});

describe("a connection without a project", () => {
  test.skipIf(ON_WINDOWS)(
    "is what starts in the root folder, or in a home folder that is under git",
    async () => {
      const { laptop } = await scene();
      repository(laptop, ".", "git@example.org:ada/dotfiles.git");
      for (const cwd of [parse(laptop.home).root, laptop.home, folder(laptop, "Downloads")]) {
        const agent = await Agent.connect(laptop, "coder", { cwd });
        expect((await agent.status()).project_id).toBeNull();
        expect(await agent.refusal("memory_store", { fact: "Uses pnpm", scope: "PROJECT" })).toBe(
          "UNKNOWN_PROJECT_ID",
        );
      }
    },
  );

  test("is told of the projects, and may name one by id, remote, name or path", async () => {
    const { laptop, agent } = await scene();
    const app = repository(laptop, "code/checkout", APP_REMOTE);
    await laptop.cli("add", "Uses pnpm", "--project-id", app);
    expect((await agent.status()).projects).toEqual([{ project_id: APP, name: "app" }]);
    expect(await agent.recall("pnpm")).toEqual([]);
    const fromHome = ON_WINDOWS ? [] : ["~/code/checkout"];
    const names = [
      APP,
      "example.org/Team/App",
      APP_REMOTE,
      "App",
      app,
      join(app, "src", "new.ts"),
      ...fromHome,
    ];
    for (const [index, project_id] of names.entries()) {
      expect(await agent.recall("pnpm", { project_id }), project_id).toEqual(["Uses pnpm"]);
      expect((await agent.store(`Note ${index}`, { project_id })).scope.project_id).toBe(APP);
    }
  });

  test("is refused a name that fits several projects, and a path that is in none", async () => {
    const { laptop, agent } = await scene();
    await addAll(
      laptop,
      [APP, "example.org/rival/app"].map((project_id) => ({ fact: "Uses pnpm", project_id })),
    );
    for (const project_id of ["app", folder(laptop, "Downloads")]) {
      expect(await agent.refusal("memory_store", { fact: "Is slow", project_id })).toBe("UNKNOWN_PROJECT_ID");
    }
  });
});

test("the owner can name a project as the window shows it, and a changed remote widens no grant", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.cli("add", "Open plans", "--project-id", APP);
  await laptop.cli("add", "Closed plans", "--project-id", SITE);
  expect((await laptop.cli("agents", "grant", "coder", "read-only", "--project-id", "app")).projects).toEqual(
    [APP],
  );
  const cwd = repository(laptop, "app", APP_REMOTE);
  const recall = async () => (await Agent.connect(laptop, "coder", { cwd })).recall("plans");
  expect(await recall()).toEqual(["Open plans"]);
  git(laptop, cwd, "remote", "set-url", "origin", SITE_REMOTE);
  expect(await recall()).toEqual([]);
  git(laptop, cwd, "remote", "set-url", "origin", APP_REMOTE);
  expect(await recall()).toEqual(["Open plans"]);
  const widened = await laptop.failure("add", "More plans", "--scope", "GLOBAL_USER", "--project-id", APP);
  expect(widened.message).toContain("takes no project");
});
