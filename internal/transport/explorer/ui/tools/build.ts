// Bundles the pages into ../assets, which the Go binary embeds. With --check it writes nothing,
// and fails if a committed file is stale.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { build, type Plugin } from "esbuild";
import { licenceNotices } from "./licences";

// GraphiQL's style sheet is nine tenths embedded fonts, and it falls back on the system's.
const withoutFonts: Plugin = {
  name: "without-fonts",
  setup(bundler) {
    bundler.onLoad({ filter: /node_modules.*\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/@font-face\s*{[^}]*}/g, ""),
      loader: "css",
    }));
  },
};

const { outputFiles, metafile } = await build({
  entryPoints: { explorer: "src/main.tsx", graphiql: "src/graphiql/main.tsx" },
  outdir: "../assets",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "safari17"],
  legalComments: "none",
  plugins: [withoutFonts],
  metafile: true,
  write: false,
});

const outputs = new Map(outputFiles.map(({ path, text }) => [`../assets/${basename(path)}.gz`, text]));
outputs.set("../assets/icon.svg.gz", readFileSync("src/icon.svg", "utf8"));
outputs.set("../assets/licences.txt.gz", licenceNotices(Object.keys(metafile.inputs)));
outputs.set("../testdata/axe.js.gz", readFileSync("node_modules/axe-core/axe.min.js", "utf8"));

for (const [path, text] of outputs) {
  // Compressed bytes vary with the version of zlib, so it is the contents that are compared.
  if (existsSync(path) && gunzipSync(readFileSync(path)).toString() === text) continue;
  if (process.argv.includes("--check")) {
    console.error(`${basename(path)} is stale. Run 'make explorer' and commit the result.`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, gzipSync(text, { level: 9 }));
  }
}
