/// <reference types="vite/client" />

import { expect, test } from "vitest";

/** The folders, lowest first. `i18n` and `games` share a layer, because each imports the other. */
const LAYERS = [
  ["protocol", "browser", "model", "i18n games", "sound", "board", "net", "state", "components"],
  ["account", "battle", "fairplay", "home", "matchmaking", "lobby", "race", "mass", "watch"],
  ["replay", "players", "solo", "tournaments", "tournaments/host", "clubs", "admin", "app"],
].flat();

const sources = import.meta.glob<string>(["../*/**/*.{ts,tsx}", "!**/*.test.ts"], {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The last match counts, so that `tournaments/host` is not taken for `tournaments`. */
function layerOf({ pathname }: URL): number {
  const holdsFile = (folder: string) => `${pathname}/`.startsWith(`/${folder}/`);
  return LAYERS.map((folders) => folders.split(" ").some(holdsFile)).lastIndexOf(true);
}

/** Imports of code. An import of types alone may point anywhere. */
const imports = Object.entries(sources).flatMap(([path, source]) => {
  const from = new URL(path, "file:///app/");
  const found = source.matchAll(/(?:^import (?!type)[^"]*|import\()"(\.[^"]*)"/gm);
  return [...found].map(([, target = ""]) => ({ from, to: new URL(target, from) }));
});

const describe = ({ from, to }: (typeof imports)[0]) => `${from.pathname} imports ${to.pathname}`;

test("a folder imports only types from the folders above it", () => {
  const upward = imports.filter(({ from, to }) => layerOf(to) < 0 || layerOf(to) > layerOf(from));
  expect(imports.length).toBeGreaterThan(500);
  expect(upward.map(describe)).toEqual([]);
});

test("the socket's code knows nothing of games, boards or sound", () => {
  const folderOf = ({ pathname }: URL) => pathname.split("/")[1];
  const ofNet = imports.filter(({ from }) => folderOf(from) === "net");
  expect(new Set(ofNet.map(({ to }) => folderOf(to)))).toEqual(new Set(["net", "i18n", "browser"]));
});
