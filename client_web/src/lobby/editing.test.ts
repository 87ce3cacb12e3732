import { signal } from "@preact/signals";
import { expect, test, vi } from "vitest";
import type { RoomStore } from "../state/roomStore";
import { ANSWER_MS, editAccess } from "./editing";

vi.mock("../net/reconnectingSocket");
vi.hoisted(() => vi.stubGlobal("location", new URL("http://localhost/")));

test("a change builds on an unanswered one, but only in its room and for a while", () => {
  vi.useFakeTimers().advanceTimersByTime(1);
  const sent: unknown[] = [];
  const storeOf = (id: string) =>
    ({
      replica: signal({ room: { id, access: {} } }),
      send: ({ access }: { access: unknown }) => sent.push(access),
    }) as unknown as RoomStore;
  const [first, second] = [storeOf("first"), storeOf("second")];
  editAccess(first, () => ({ locked: true }));
  editAccess(first, () => ({ generated_names: true }));
  editAccess(second, () => ({ public: true }));
  vi.advanceTimersByTime(ANSWER_MS);
  editAccess(second, () => ({ delay_s: 5 }));
  expect(sent).toEqual([
    { locked: true },
    { locked: true, generated_names: true },
    { public: true },
    { delay_s: 5 },
  ]);
});
