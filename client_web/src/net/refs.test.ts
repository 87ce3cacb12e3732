import { expect, onTestFinished, test, vi } from "vitest";
import { newRef } from "./refs";

test("refs differ, also without the crypto global, which Node 18 lacks", () => {
  vi.stubGlobal("crypto", undefined);
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(new Set(Array.from({ length: 100 }, newRef)).size).toBe(100);
});
