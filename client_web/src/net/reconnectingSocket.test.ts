import { encode } from "@msgpack/msgpack";
import { beforeEach, expect, test, vi } from "vitest";
import { ReconnectingSocket } from "./reconnectingSocket";

vi.mock("./cookie");

let opened: FakeWebSocket[];

class FakeWebSocket {
  isClosed = false;
  onmessage: ((event: { data: Uint8Array }) => void) | null = null;

  constructor() {
    opened.push(this);
  }

  send(): void {}

  close(): void {
    this.isClosed = true;
  }

  receive(message: object): void {
    this.onmessage?.({ data: encode(message) });
  }
}

/** Begins a move, and lets 4 s pass in which only the first socket hears from its node. */
beforeEach(() => {
  vi.useFakeTimers().clearAllTimers();
  vi.stubGlobal("WebSocket", FakeWebSocket);
  vi.stubGlobal("location", new URL("http://localhost/"));
  opened = [];
  const socket = new ReconnectingSocket(() => {});
  socket.connect();
  opened[0]?.receive({ type: "welcome" });
  socket.move("owner", () => true);
  vi.advanceTimersByTime(4000);
  opened[0]?.receive({ type: "pong", nonce: 0 });
});

const closed = () => opened.map(({ isClosed }) => isClosed);

test("a move to a node that never answers is given up, and the first socket stays", () => {
  vi.advanceTimersByTime(2000);
  expect(closed()).toEqual([false, true]);
});

test("after a late welcome, the first socket stays until the second has been answered", () => {
  opened[1]?.receive({ type: "welcome" });
  vi.advanceTimersByTime(2000);
  expect(closed()).toEqual([false, false]);
  opened[1]?.receive({ type: "pong", nonce: 0 });
  expect(closed()).toEqual([true, false]);
});
