// Fails if schema.graphqls breaks clients of an earlier commit, and the changelog does not say how to upgrade.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unannounced } from "./breaking.ts";
import { checkout } from "./server.ts";

const git = (...args: string[]) => execFileSync("git", args, { cwd: checkout, encoding: "utf8" });
const base = process.argv[2] ?? "HEAD";
const announced = git("diff", base, "--", "CHANGELOG.md")
  .split("\n")
  .filter((line) => line.startsWith("+"));
const faults = unannounced(
  git("show", `${base}:schema.graphqls`),
  readFileSync(join(checkout, "schema.graphqls"), "utf8"),
  announced.join("\n"),
);
console.log(faults.join("\n") || `No unannounced change breaks clients of ${base}.`);
process.exitCode = faults.length > 0 ? 1 : 0;
