// A company's proxy: it takes every tunnel, answers it with its own certificate, and passes what is
// inside on to one port on loopback. Arguments: its port, that port, its key and its certificate.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import process from "node:process";
import { pipeline } from "node:stream";
import { TLSSocket } from "node:tls";

const [port, target, ...files] = process.argv.slice(2);
const [key, cert] = files.map((file) => readFileSync(file));

createServer()
  .on("connect", (_, client) => {
    client.on("error", () => client.destroy());
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    const inside = new TLSSocket(client, { isServer: true, key, cert });
    pipeline(inside, connect(Number(target), "127.0.0.1"), inside, () => inside.destroy());
  })
  .listen(Number(port), "127.0.0.1");
