import type { ErrorCode, Message, Refusal, Request } from "../protocol";
import { isErrorFor, newRef } from "./refs";
import { session } from "./session";

const LARGEST_FILE = 6 << 20;
const CHUNK_BYTES = 8000;
const MOST_UNANSWERED = 8;
const TIMEOUT_MS = 30_000;

/** Of the errors with no ref, the others belong to a room or a tournament on the same socket. */
const LIKELY_ERRORS: readonly ErrorCode[] = [
  "bad_message",
  "too_large",
  "rate_limited",
  "server_full",
  "unavailable",
];

type Answer<Type> = Extract<Message, { type: Type }>;

function refusal(code: ErrorCode, message: string): Refusal {
  return { type: "error", code, message };
}

/** The server holds one upload for each socket, so each waits for the one before. */
let lastUpload: Promise<unknown> = Promise.resolve();

/**
 * Uploads a file, then sends the request that reads it. Returns that request's answer, or an error
 * for the caller to show.
 */
export function sendFile<Type extends Message["type"]>(
  file: Blob,
  request: Request,
  ...answers: Type[]
): Promise<Answer<Type> | Refusal> {
  const upload = lastUpload.then(() => sendNow(file, request, answers));
  lastUpload = upload;
  return upload;
}

async function sendNow<Type extends Message["type"]>(
  file: Blob,
  request: Request,
  answers: Type[],
): Promise<Answer<Type> | Refusal> {
  if (file.size > LARGEST_FILE) return refusal("too_large", "a file may have at most 6 MB");
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer) return refusal("bad_file", "the browser cannot read the file");
  const bytes = new Uint8Array(buffer);
  // An empty file is sent as one empty chunk.
  const chunks = Math.max(1, Math.ceil(bytes.length / CHUNK_BYTES));
  const ref = newRef();

  return new Promise((resolve) => {
    let [sent, answered] = [0, 0];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const finish = (result: Answer<Type> | Refusal) => {
      clearTimeout(timer);
      stopListening();
      resolve(result);
    };
    const sendMore = () => {
      clearTimeout(timer);
      timer = setTimeout(() => finish(refusal("unavailable", "no answer")), TIMEOUT_MS);
      if (answered === chunks) session.send({ ...request, ref });
      for (; sent < Math.min(chunks, answered + MOST_UNANSWERED); sent++) {
        const offset = sent * CHUNK_BYTES;
        session.send({
          type: "upload",
          ref,
          offset,
          data: bytes.subarray(offset, offset + CHUNK_BYTES),
        });
      }
    };
    const stopListening = session.listen((message, isHandshake) => {
      if (isHandshake) {
        // The server dropped the old socket's chunks.
        sent = answered = 0;
        if (message.type === "welcome") sendMore();
        return false;
      }
      if (message.type === "uploaded") {
        answered++;
        sendMore();
      } else if (
        message.type === "error"
          ? isErrorFor(message, ref, LIKELY_ERRORS)
          : answers.includes(message.type as Type)
      ) {
        finish(message as Answer<Type> | Refusal);
      } else return false;
      return true;
    });
    sendMore();
  });
}
