import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { build } from "esbuild";

const outdir = "../server/tilerace/web";

// esbuild makes a chunk for each set of pages that share a module, which cuts the first page into
// dozens of files. If every later page imports all of the first, that stays one chunk.
const keepFirstPageWhole = {
  name: "keep-first-page-whole",
  setup(builder) {
    builder.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" && path !== "./main"
        ? { path: relative(".", resolve(resolveDir, path)), namespace: "later" }
        : undefined,
    );
    builder.onLoad({ filter: /./, namespace: "later" }, ({ path }) => ({
      contents: `import "./src/main"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: resolve("."),
    }));
  },
};

rmSync(outdir, { recursive: true, force: true });
cpSync("public", outdir, { recursive: true });
const { outputs } = (
  await build({
    entryPoints: { app: "src/start.ts" },
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    charset: "utf8",
    minify: true,
    metafile: true,
    plugins: [keepFirstPageWhole],
    // Safari has `<dialog>` and `inert` from 15.5. OBS 30 has Chromium 103.
    target: ["es2020", "safari15.5", "chrome103"],
    logLevel: "warning",
  })
).metafile;

// app.css holds the styles of every chunk.
for (const path of Object.keys(outputs)) {
  if (path.endsWith(".css") && basename(path) !== "app.css") rmSync(path);
}

// The first page's modules are fetched at once, and not each after the one that imports it.
const first = new Set(
  Object.keys(outputs).filter((path) => outputs[path].entryPoint === "src/main.tsx"),
);
for (const path of first) {
  for (const each of outputs[path].imports)
    if (each.kind === "import-statement") first.add(each.path);
}
const links = [...first].map((path) => `<link rel="modulepreload" href="/${basename(path)}" />`);
const page = `${outdir}/index.html`;
writeFileSync(page, readFileSync(page, "utf8").replace("<!-- modules -->", links.join("")));
