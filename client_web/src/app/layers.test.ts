/// <reference types="vite/client" />

import { expect, test } from "vitest";

/** From the bottom. A game's words and the shared ones are made of each other. */
const LAYERS = [
  ["protocol", "browser", "model", "text games", "sound", "board", "net", "state", "parts"],
  ["home", "quick", "lobby", "race", "watch", "replay", "players", "events", "hosting", "app"],
].flat();

const sources = import.meta.glob<string>(["../*/**/*.{ts,tsx}", "!**/*.test.ts"], {
  query: "?raw",
  import: "default",
  eager: true,
});

function layerOf({ pathname }: URL): number {
  return LAYERS.findIndex((folders) => folders.split(" ").includes(pathname.split("/")[1] ?? ""));
}

test("no folder runs the code of one above it", () => {
  const imports = Object.entries(sources).flatMap(([path, source]) => {
    const from = new URL(path, "file:///app/");
    const found = source.matchAll(/(?:^import (?!type)[^"]*|import\()"(\.[^"]*)"/gm);
    return [...found].map(([, target = ""]) => ({ from, to: new URL(target, from) }));
  });
  const upward = imports.filter(({ from, to }) => layerOf(to) < 0 || layerOf(to) > layerOf(from));
  expect(imports.length).toBeGreaterThan(500);
  expect(upward.map(({ from, to }) => `${from.pathname} imports ${to.pathname}`)).toEqual([]);
});
