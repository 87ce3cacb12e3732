import { storedSignal } from "../browser/storage";
import { session } from "./session";

export const hidesInvites = storedSignal("hide-invites", [false, true]);

/** The full link to a path of this server, as another device would reach it. */
export function publicLink(path: string): string {
  return (session.welcome.value?.invite_origin ?? location.origin) + path;
}

export function isOnlyLocal(origin: string): boolean {
  return /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/.test(
    new URL(origin).hostname,
  );
}
