import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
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

const leaveOutLaterPages = {
  name: "leave-out-later-pages",
  setup(builder) {
    builder.onResolve({ filter: /./ }, ({ kind }) =>
      kind === "dynamic-import" ? { external: true } : undefined,
    );
  },
};

const shared = {
  outdir,
  bundle: true,
  format: "esm",
  charset: "utf8",
  minify: true,
  // Safari has `<dialog>` and `inert` from 15.5. OBS 30 has Chromium 103.
  target: ["es2020", "safari15.5", "chrome103"],
  logLevel: "warning",
};

rmSync(outdir, { recursive: true, force: true });
cpSync("public", outdir, { recursive: true });
const { outputs } = (
  await build({
    ...shared,
    entryPoints: { app: "src/start.ts" },
    splitting: true,
    metafile: true,
    plugins: [keepFirstPageWhole],
  })
).metafile;

// app.css has the first page's styles. all.css has every page's, and the first lazy page adds it.
// It repeats those of app.css, so the rules' order never depends on which pages were opened.
renameSync(`${outdir}/app.css`, `${outdir}/all.css`);
for (const path of Object.keys(outputs)) if (path.endsWith(".css")) rmSync(path, { force: true });
const { outputFiles } = await build({
  ...shared,
  entryPoints: { app: "src/main.tsx" },
  write: false,
  plugins: [leaveOutLaterPages],
});
writeFileSync(`${outdir}/app.css`, outputFiles.find(({ path }) => path.endsWith(".css")).contents);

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
