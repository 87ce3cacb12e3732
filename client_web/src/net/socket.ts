import { decode, encode } from "@msgpack/msgpack";
import { stored } from "../browser/preferences";
import type { Message, Request } from "../protocol";
import { madeUpName } from "../text/names";

export const TOKEN = "token";

export const packed = (request: Request) => encode(request, { ignoreUndefined: true });

/** It says hello as whoever the saved token names. */
export function openSocket(hear: (message: Message) => void, closed: () => void): WebSocket {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}/ws`, "tilerace.v1");
  socket.binaryType = "arraybuffer";
  socket.onopen = () =>
    socket.send(packed({ type: "hello", token: stored(TOKEN), name: madeUpName() }));
  socket.onmessage = (event) => hear(decode(event.data) as Message);
  socket.onclose = closed;
  return socket;
}

/** Nothing more is heard of it. */
export function closeSocket(socket: WebSocket): void {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}
