// `node offline.js SOCKET PORT COMMAND…`, inside a new network namespace: runs a command for which
// the only thing on the network is PORT on loopback, which leads to SOCKET.

import { execFileSync, spawn } from "node:child_process";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

const [socket, port, program, ...args] = process.argv.slice(2);

execFileSync("ip", ["link", "set", "lo", "up"]);
createServer((near) => pipeline(near, connect(socket), near, () => {})).listen(
  Number(port),
  "127.0.0.1",
  () => spawn(program, args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1)),
);
