import type { ErrorCode, Message, Refusal, Request } from "../protocol";
import { session } from "./session";

const LARGEST_FILE = 1 << 20;
const PIECE = 8000;
const MOST_UNANSWERED = 8;
const PATIENCE_MS = 30_000;

/** An error names no request. The others belong to a room or an event on the same socket. */
const REFUSALS: readonly ErrorCode[] = [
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

/** A socket holds one file, and the page that began the last may be gone while it is on its way. */
let lastUpload: Promise<unknown> = Promise.resolve();

/**
 * Uploads a file, then sends the request that reads it. Gives that request's answer, or an error
 * that nobody has been shown.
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
  if (file.size > LARGEST_FILE) return refusal("too_large", "a file may have at most 1 MB");
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer) return refusal("bad_file", "the browser cannot read the file");
  const bytes = new Uint8Array(buffer);
  // An empty file is one empty piece.
  const pieces = Math.max(1, Math.ceil(bytes.length / PIECE));

  return new Promise((resolve) => {
    let [sent, answered] = [0, 0];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const finish = (result: Answer<Type> | Refusal) => {
      clearTimeout(timer);
      stopListening();
      resolve(result);
    };
    const goOn = () => {
      clearTimeout(timer);
      timer = setTimeout(() => finish(refusal("unavailable", "no answer")), PATIENCE_MS);
      if (answered === pieces) session.send(request);
      for (; sent < Math.min(pieces, answered + MOST_UNANSWERED); sent++) {
        const offset = sent * PIECE;
        session.send({ type: "upload", offset, data: bytes.subarray(offset, offset + PIECE) });
      }
    };
    const stopListening = session.listen((message, isGreeting) => {
      if (isGreeting) {
        // The pieces went with the old socket.
        sent = answered = 0;
        if (message.type === "welcome") goOn();
        return false;
      }
      if (message.type === "uploaded") {
        answered++;
        goOn();
      } else if (
        message.type === "error"
          ? REFUSALS.includes(message.code)
          : answers.includes(message.type as Type)
      ) {
        finish(message as Answer<Type> | Refusal);
      } else return false;
      return true;
    });
    goOn();
  });
}
