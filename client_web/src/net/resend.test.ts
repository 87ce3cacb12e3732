import { beforeEach, expect, test, vi } from "vitest";
import type { EchoRequest } from "../protocol";
import { Resender } from "./resend";

beforeEach(() => {
  vi.useFakeTimers().clearAllTimers();
});

function setUp(mostInFlight?: number) {
  const sent: number[] = [];
  const options = { intervalMs: 1000, mostInFlight };
  const resender = new Resender<EchoRequest>(({ nonce }) => sent.push(nonce), options);
  const add = (nonce: number) => resender.add({ type: "echo", nonce });
  const answer = (done: number) => resender.remove(({ nonce }) => nonce === done);
  return { sent, resender, add, answer };
}

test("neither a new request nor an unrelated answer puts off a resend", () => {
  const { sent, add, answer } = setUp();
  add(1);
  vi.advanceTimersByTime(900);
  add(2);
  answer(7);
  vi.advanceTimersByTime(100);
  expect(sent).toEqual([1, 2, 1, 2]);
});

test("an answer to the oldest request gives the next a whole interval", () => {
  const { sent, add, answer } = setUp();
  add(1);
  add(2);
  vi.advanceTimersByTime(900);
  answer(1);
  vi.advanceTimersByTime(999);
  expect(sent).toEqual([1, 2]);
  vi.advanceTimersByTime(1);
  expect(sent).toEqual([1, 2, 2]);
});

test("a request waits for its turn, and is never sent if it is removed first", () => {
  const { sent, resender, add, answer } = setUp(1);
  for (const nonce of [1, 2, 3, 4]) add(nonce);
  resender.resend();
  answer(2);
  answer(1);
  resender.clear();
  vi.advanceTimersByTime(10_000);
  expect(sent).toEqual([1, 1, 3]);
});
