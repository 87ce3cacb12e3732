import { decode, encode } from "@msgpack/msgpack";
import { readStorage } from "../browser/storage";
import { randomName } from "../i18n/names";
import type { Message, Request } from "../protocol";

export const TOKEN = "token";

export const encodeRequest = (request: Request) => encode(request, { ignoreUndefined: true });

/** Opens a socket and sends `hello` with the saved token. */
export function openSocket(onMessage: (message: Message) => void, onClose: () => void): WebSocket {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}/ws`, "tilerace.v1");
  socket.binaryType = "arraybuffer";
  socket.onopen = () =>
    socket.send(encodeRequest({ type: "hello", token: readStorage(TOKEN), name: randomName() }));
  socket.onmessage = (event) => onMessage(decode(event.data) as Message);
  socket.onclose = onClose;
  return socket;
}

/** Closes a socket without calling its handlers again. */
export function closeSocket(socket: WebSocket): void {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}
