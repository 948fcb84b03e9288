import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const checkout = join(import.meta.dirname, "../../..");
export const binary = join(checkout, "bin/winegraph");
export const adminKey = "wg_client_checks_admin_key_0123456789";

export interface Server {
  url: string;
  data: string;
  stop(): Promise<void>;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Serves the sample from a new data folder, as a first `winegraph serve` does. */
export async function serveSample(): Promise<Server> {
  const data = await mkdtemp(join(tmpdir(), "winegraph-clients-"));
  const address = `127.0.0.1:${await freePort()}`;
  const child = spawn(binary, ["serve", "--sample", "--data", data, "--listen", address, "--neo4j-heap", "512m"], {
    env: { ...process.env, WINEGRAPH_ADMIN_KEY: adminKey },
    stdio: ["ignore", "inherit", "inherit"],
  });
  const ended = once(child, "exit");
  const stop = async () => {
    child.kill();
    await ended;
    await rm(data, { recursive: true });
  };
  const url = `http://${address}`;
  for (const deadline = Date.now() + 300_000; child.exitCode === null && Date.now() < deadline; await sleep(200)) {
    if ((await fetch(`${url}/readyz`).catch(() => undefined))?.ok) {
      return { url, data, stop };
    }
  }
  await stop();
  throw new Error("the server did not become ready");
}
