import { join } from "node:path";
import { expect, test } from "vitest";
import { Laptop } from "../support/laptop.ts";

test.each(["SIGTERM", "SIGKILL"] as const)(
  "status follows the service, which starts again after %s",
  async (signal) => {
    const laptop = await Laptop.named("desk");
    expect((await laptop.cli("sync", "status")).running).toBe(false);
    await laptop.startService();
    await laptop.stopService(signal);
    expect((await laptop.cli("sync", "status")).running).toBe(false);
    await laptop.startService();
  },
);

test("a vault has one service", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.startService();
  expect((await laptop.failure("serve", ...laptop.networkFlags)).error_code).toBe("SERVICE_ALREADY_RUNNING");
  expect((await laptop.cli("sync", "status")).running).toBe(true);
});

test("what needs the service says how to start it", async () => {
  const laptop = await Laptop.named("desk");
  const other = await Laptop.named("travel");
  await laptop.pair(other);
  await laptop.stopService();
  const { ticket } = await other.cli("devices", "invite");
  for (const line of ["devices invite", `devices join ${ticket}`, "sync now"]) {
    expect(await laptop.failure(...line.split(" ")), line).toMatchObject({
      error_code: "SERVICE_NOT_RUNNING",
      message: expect.stringContaining("vouchsafe serve"),
    });
  }
});

test("a laptop that has not paired lists only itself, and refuses a ticket that is none", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.startService();
  expect((await laptop.failure("devices", "join", "nonsense")).message).toMatch(/ticket/);
  expect(await laptop.cli("devices", "list")).toMatchObject([{ name: "desk", this_device: true }]);
});

test("the service is reached in a vault whose path is too long for a socket", async () => {
  const laptop = await Laptop.bare();
  laptop.env.VOUCHSAFE_HOME = join(laptop.folder, "long ".repeat(25) + "name", "vault");
  await laptop.cli("init", "--allow-scripts", "--keystore", "file");
  await laptop.startService();
  // Clients strip the environment, so the socket's place must not depend on it.
  Object.assign(laptop.env, { TMPDIR: laptop.home, XDG_RUNTIME_DIR: laptop.home });
  expect((await laptop.cli("devices", "invite")).ticket).toBeTypeOf("string");
  await laptop.stopService();
});
