import { expect, test } from "vitest";
import type { RoomUpdate } from "../protocol";
import { orderOf, type RoomReplica } from "./replica";

test.each([
  ["clock", 2, 11, "next"],
  ["clock", 2, 10, "old"],
  ["clock", 2, 12, "missed"],
  ["pulse", 2, 10, "next"],
  ["pulse", 2, 11, "missed"],
  ["clock", 1, 11, "old"],
  ["clock", 3, 11, "missed"],
  ["clock", 3, 4, "missed"],
])("after update 10 of epoch 2, a %s of epoch %i numbered %i is %s", (type, epoch, seq, order) => {
  expect(orderOf({ type, epoch, seq } as RoomUpdate, { epoch: 2, seq: 10 } as RoomReplica)).toBe(
    order,
  );
});
