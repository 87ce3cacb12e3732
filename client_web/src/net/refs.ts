/** A request's `ref` tells which error answers it, and makes a create safe to send again. */

import type { ErrorCode, Refusal, Request } from "../protocol";

/** Random, because the server knows a resent create by its ref, also from another tab. */
export function newRef(): string {
  return Math.floor(Math.random() * 36 ** 10).toString(36);
}

/** A copy of the request that has a ref: its own, or a new one. */
export function withRef<Sent extends Request>(request: Sent): Sent {
  return { ...request, ref: request.ref ?? newRef() };
}

/**
 * Whether the error answers the request with this ref. A node of release 1 sends no refs, so an
 * error without one counts if its code is among `likelyCodes`, or if those are not given.
 */
export function isErrorFor(
  error: Refusal,
  ref: Request["ref"],
  likelyCodes?: readonly ErrorCode[],
): boolean {
  if (error.ref !== undefined) return error.ref === ref;
  return likelyCodes?.includes(error.code) ?? true;
}
