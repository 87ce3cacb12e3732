import { isErrorFor, withRef } from "../../net/refs";
import { Resender } from "../../net/resend";
import type { ErrorCode, Message, Refusal, Request } from "../../protocol";

const TIMEOUT_MS = 30_000;

/** These pass once the socket follows the tournament again, so the request goes on being sent. */
const PASSING_ERRORS: readonly ErrorCode[] = ["out_of_place", "unavailable"];

/** Of the errors with no ref, the others belong to a room on the same socket. */
const LIKELY_ERRORS: readonly ErrorCode[] = [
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

export type Answer<Type extends Message["type"]> = Extract<Message, { type: Type }> | Refusal;

/** Null unless the request was refused. */
export function codeOf(answer: Message): ErrorCode | null {
  return answer.type === "error" ? answer.code : null;
}

interface Expectation {
  isAnswer: (message: Message) => boolean;
  finish: (answer: Message) => void;
}

/** Requests that are safe to repeat. They go one at a time, each until it has been answered. */
export class RequestQueue {
  private readonly resender;
  private readonly expectations = new Map<Request, Expectation>();

  constructor(send: (request: Request) => void) {
    this.resender = new Resender(send, { intervalMs: 4000, mostInFlight: 1 });
  }

  run(asked: Request, isAnswer: Expectation["isAnswer"]): Promise<Message> {
    const request = withRef(asked);
    return new Promise((resolve) => {
      const finish = (answer: Message) => {
        clearTimeout(timeout);
        this.expectations.delete(request);
        this.resender.remove((other) => other === request);
        resolve(answer);
      };
      // Gives up in the end: after a long outage, a host may no longer want the action.
      const timeout = setTimeout(() => finish(UNANSWERED), TIMEOUT_MS);
      this.expectations.set(request, { isAnswer, finish });
      this.resender.add(request);
    });
  }

  /** Waits for a message of this type. One that has a ref must have this request's. */
  ask<Type extends Message["type"]>(asked: Request, type: Type): Promise<Answer<Type>> {
    const request = withRef(asked);
    const isAnswer = (message: Message) =>
      message.type === type && (!("ref" in message) || message.ref === request.ref);
    return this.run(request, isAnswer) as Promise<Answer<Type>>;
  }

  /** Returns whether the message answered a request. */
  receive(message: Message): boolean {
    const [first] = this.expectations;
    if (!first) return false;
    const [{ ref }, { isAnswer, finish }] = first;
    const isOver =
      message.type === "error"
        ? isErrorFor(message, ref, LIKELY_ERRORS) && !PASSING_ERRORS.includes(message.code)
        : isAnswer(message);
    if (isOver) finish(message);
    return isOver;
  }

  resend(): void {
    this.resender.resend();
  }

  cancelAll(): void {
    this.resender.clear();
    for (const { finish } of this.expectations.values()) finish(UNANSWERED);
  }
}
