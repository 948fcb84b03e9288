import { readdirSync, readFileSync } from "node:fs";

/** The licence of each package that one of these source files belongs to. */
export function licenceNotices(sources: string[]): string {
  const folders = new Set(sources.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder)
      .sort()
      .find((entry) => /^licen[cs]e/i.test(entry));
    const text = file ? readFileSync(`${folder}/${file}`, "utf8").trim() : "The package has no licence file.";
    return `${name} ${version} (${license})\n\n${text}\n`;
  });
  return ["The explorer and GraphiQL include the software below.\n", ...notices].join(`\n${"-".repeat(80)}\n\n`);
}
