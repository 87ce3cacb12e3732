import type { ErrorCode, Message, Refusal, Request } from "../../protocol";

const RESEND_MS = 4000;
const PATIENCE_MS = 30_000;

/** An error names no request. The others belong to a room on the same socket, or will pass. */
const REFUSALS: readonly ErrorCode[] = [
  "already_entered",
  "bad_key",
  "bad_message",
  "bad_name",
  "bad_settings",
  "cannot_start",
  "entry_closed",
  "event_full",
  "no_such_event",
  "not_host",
  "not_invited",
  "not_now",
  "not_seated",
  "rate_limited",
];

const UNANSWERED: Refusal = { type: "error", code: "unavailable", message: "no answer" };

interface Errand {
  request: Request;
  isAnswer: (message: Message) => boolean;
  finish: (answer: Message) => void;
}

/** Requests that are safe to repeat. They go one at a time, each until it has been answered. */
export class Errands {
  private queue: Errand[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (request: Request) => void) {}

  run(request: Request, isAnswer: Errand["isAnswer"]): Promise<Message> {
    return new Promise((resolve) => {
      // What a host asked for before a long outage may be the wrong thing after it.
      const patience = setTimeout(() => errand.finish(UNANSWERED), PATIENCE_MS);
      const errand: Errand = {
        request,
        isAnswer,
        finish: (answer) => {
          const wasFirst = this.queue[0] === errand;
          clearTimeout(patience);
          this.queue = this.queue.filter((other) => other !== errand);
          if (wasFirst) this.resend();
          resolve(answer);
        },
      };
      if (this.queue.push(errand) === 1) this.resend();
    });
  }

  /** Whether the message answered one. */
  hear(message: Message): boolean {
    const [errand] = this.queue;
    if (!errand) return false;
    const isOver =
      message.type === "error" ? REFUSALS.includes(message.code) : errand.isAnswer(message);
    if (isOver) errand.finish(message);
    return isOver;
  }

  resend(): void {
    clearTimeout(this.timer);
    const [errand] = this.queue;
    if (!errand) return;
    this.timer = setTimeout(() => this.resend(), RESEND_MS);
    this.send(errand.request);
  }

  abandon(): void {
    for (const errand of [...this.queue].reverse()) errand.finish(UNANSWERED);
  }
}
