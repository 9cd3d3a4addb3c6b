import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { end, Laptop, RELAY, scratchFolder } from "../support/laptop.ts";
import { HAS_NAMESPACES, Host, serveOnOneNetwork } from "../support/network.ts";

async function onOneNetwork() {
  const [a, b] = [await Laptop.named("a"), await Laptop.named("b")];
  return { a, b, ...(await serveOnOneNetwork(a, b)) };
}

function startRelay(host: Host, address: string) {
  const config = join(scratchFolder(), "relay.toml");
  writeFileSync(config, `http_bind_addr = "${address}"\nenable_metrics = false\n`);
  return host.start(RELAY, "--config-path", config);
}

async function lacksRelay(laptop: Laptop) {
  return (await laptop.run("sync", "status")).stdout.includes("The relay is not reached");
}

function mistyped(code: string) {
  return code.replace(/\d$/, (digit) => String((Number(digit) + 1) % 10));
}

describe.runIf(HAS_NAMESPACES)("across networks", () => {
  test("a short code pairs two laptops once, and forgives two slips", async () => {
    const { a, b } = await onOneNetwork();
    await a.cli("add", "Written on a.");
    const { code, ticket } = await a.cli("devices", "invite");
    for (let slip = 0; slip < 2; slip++) {
      expect((await b.failure("devices", "join", mistyped(code))).message).toContain("That code is wrong");
    }
    expect((await b.cli("devices", "join", code.replace("-", " "))).name).toBe("a");
    expect(await b.facts()).toEqual(["Written on a."]);
    expect((await b.failure("devices", "join", ticket)).message).toContain("used already");
  });

  test("three wrong tries cancel a code", async () => {
    const { a, b } = await onOneNetwork();
    const { code } = await a.cli("devices", "invite");
    for (let slip = 0; slip < 3; slip++) await b.failure("devices", "join", mistyped(code));
    expect((await b.failure("devices", "join", code)).message).toContain("cancelled");
    expect(await a.peers()).toEqual({});
  });

  test("laptops catch up when a cut link is restored, and find each other at new addresses", async () => {
    const { a, b, first, second } = await onOneNetwork();
    await a.pair(b);

    first.ip("link set eth0 down");
    await a.cli("add", "Written on a while cut off.");
    await b.cli("add", "Written on b while cut off.");
    await expect
      .poll(async () => (await a.peers()).b, { timeout: 90_000 })
      .toMatchObject({ connected: false, up_to_date: false, waiting: 1 });
    first.ip("link set eth0 up");
    first.setAddress("eth0", "10.77.0.1");
    await Promise.all([a.gets("Written on b while cut off."), b.gets("Written on a while cut off.")]);

    await Promise.all([a.stopService(), b.stopService()]);
    first.setAddress("eth0", "10.78.0.11");
    second.setAddress("eth0", "10.78.0.12");
    await a.cli("add", "Written on another network.");
    await a.startService({ flags: [], inside: first.inside });
    await b.startService({ flags: [], inside: second.inside });
    await b.gets("Written on another network.");
  });

  test("laptops with no route between them pair and sync through the owner's relay", async () => {
    const server = await Host.create();
    const [a, b] = [await Laptop.named("a"), await Laptop.named("b")];
    server.ip("address add 10.70.0.1/32 dev lo");
    const relay = startRelay(server, "10.70.0.1:3340");
    for (const [index, laptop] of [a, b].entries()) {
      const [host, network] = [await Host.create(server), `10.7${index + 1}.0`];
      server.wire(host, [`to${index}`, "eth0"]);
      server.setAddress(`to${index}`, `${network}.1`);
      host.setAddress("eth0", `${network}.2`);
      host.ip(`route add 10.70.0.1 via ${network}.1`);
      await laptop.startService({ flags: [], inside: host.inside });
    }
    const unreachable = await b.failure("devices", "join", (await a.cli("devices", "invite")).ticket);
    expect(unreachable.message).toContain("same relay");

    for (const laptop of [a, b]) await laptop.cli("sync", "relay", "http://10.70.0.1:3340");
    await a.pair(b);
    await b.cli("add", "Sent through the relay.");
    await a.gets("Sent through the relay.");

    await end(relay, "SIGKILL");
    await expect.poll(() => lacksRelay(a)).toBe(true);
  });

  test("a relay behind a proxy is reached if the system trusts its certificate, unless NO_PROXY names it", async () => {
    const host = await Host.create();
    const [key, certificate] = ["key.pem", "certificate.pem"].map((name) => join(scratchFolder(), name));
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=relay.test
      -addext subjectAltName=DNS:relay.test -addext basicConstraints=CA:FALSE`;
    execFileSync("openssl", [...request.split(/\s+/), "-keyout", key, "-out", certificate], {
      stdio: "ignore",
    });
    startRelay(host, "127.0.0.1:3340");
    host.start(
      process.execPath,
      join(import.meta.dirname, "support/proxy.js"),
      "3128",
      "3340",
      key,
      certificate,
    );

    const [HTTPS_PROXY, SSL_CERT_FILE] = ["http://127.0.0.1:3128", certificate];
    const settings = [
      { HTTPS_PROXY },
      { HTTPS_PROXY, SSL_CERT_FILE, NO_PROXY: ".test" },
      { HTTPS_PROXY, SSL_CERT_FILE, ALL_PROXY: "socks5://127.0.0.1:1080" },
    ];
    const laptops = [];
    for (const env of settings) {
      const laptop = await Laptop.named("a");
      Object.assign(laptop.env, env);
      await laptop.startService({ flags: ["--listen", "127.0.0.1:0"], inside: host.inside });
      await laptop.cli("sync", "relay", "https://relay.test");
      await laptop.cli("devices", "invite");
      laptops.push(laptop);
    }
    const [untrusting, unproxied, managed] = laptops;
    await expect
      .poll(async () => [await lacksRelay(untrusting), await lacksRelay(unproxied)])
      .toEqual([true, true]);
    await expect.poll(() => lacksRelay(managed)).toBe(false);
  });

  test("a relay on loopback, chosen on one laptop, is taken up by both", async () => {
    const host = await Host.create();
    const [a, b] = [await Laptop.named("a"), await Laptop.named("b")];
    for (const laptop of [a, b])
      await laptop.startService({ flags: ["--listen", "127.0.0.1:0"], inside: host.inside });
    await a.pair(b);
    expect((await a.failure("sync", "relay", "relay.example.org")).message).toContain("looks like https://");
    await a.cli("sync", "relay", "http://127.0.0.1:3340");
    for (const laptop of [a, b]) await expect.poll(() => lacksRelay(laptop)).toBe(true);

    startRelay(host, "127.0.0.1:3340");
    for (const laptop of [a, b]) await expect.poll(() => lacksRelay(laptop)).toBe(false);
    await a.cli("add", "Still in touch.");
    await b.gets("Still in touch.");
  });
});
