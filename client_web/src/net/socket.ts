import { decode, encode } from "@msgpack/msgpack";
import { isEmbed } from "../browser/embed";
import { readStorage } from "../browser/storage";
import { randomName } from "../i18n/names";
import type { Message, Request } from "../protocol";
import { TOKEN, waitForCookie } from "./cookie";

/** What this client can follow. The server keeps it out of matches that need more. */
const FEATURE_LEVEL = 2;

export const encodeRequest = (request: Request) => encode(request, { ignoreUndefined: true });

/** A proxy chooses the node by a hash of this key. */
export const randomVia = () => Math.floor(Math.random() * 36 ** 8).toString(36);

type OnMessage = (message: Message) => void;

/** Opens a socket and sends `hello` with the saved token. */
export function openSocket(
  via: string,
  onMessage: OnMessage,
  onClose: () => void,
  serial?: [number, number],
): WebSocket {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}/ws?via=${via}`, "tilerace.v1");
  socket.binaryType = "arraybuffer";
  const waited = isEmbed || waitForCookie();
  socket.onopen = async () => {
    await waited;
    if (socket.readyState !== WebSocket.OPEN) return;
    // Any site may frame an embed, so it uses no storage and cannot act as a guest.
    const guest = isEmbed ? { anonymous: true } : { token: readStorage(TOKEN), name: randomName() };
    socket.send(encodeRequest({ type: "hello", ...guest, feature_level: FEATURE_LEVEL, serial }));
  };
  listenTo(socket, onMessage, onClose);
  return socket;
}

/** Replaces the socket's handlers. */
export function listenTo(socket: WebSocket, onMessage: OnMessage, onClose: () => void): void {
  socket.onmessage = (event) => onMessage(decode(event.data) as Message);
  socket.onclose = onClose;
}

/** Closes a socket without calling its handlers again. */
export function closeSocket(socket: WebSocket): void {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}
