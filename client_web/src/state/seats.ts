/**
 * The guest's seats in rooms that are not on screen. Each is held until the guest leaves it, and a
 * match that starts calls its player. The server's list gives those of a reload or another device.
 */

import { computed, signal } from "@preact/signals";
import { titleOverride } from "../browser/hooks";
import { router } from "../browser/router";
import { readStorage, writeStorage } from "../browser/storage";
import { text } from "../i18n/seats";
import { isLarge } from "../model/replica";
import { isErrorFor } from "../net/refs";
import { guestId, session } from "../net/session";
import type { HeldSeat, Message, Room } from "../protocol";
import { playMatchReady } from "../sound";
import { BackgroundSeat, type Call } from "./backgroundSeat";

const REF = "seats";
/** The storage key for the room that one of this browser's tabs last opened. */
const LAST_ROOM = "last-room";
const MOST_HELD = 6;
const REFRESH_SOON_MS = 300;
const REFRESH_MS = 20_000;
const ALERT_MS = 3000;
/** A tab that the player is looking at gets the seat first, and a projector or a stream last. */
const HIDDEN_TAB_WAITS_MS = 800;
const AUDIENCE_SCREEN_WAITS_MS = 4000;

export function isIn(room: string): boolean {
  const { page, parts } = router.route.value;
  return page === "room" && parts[0] === room;
}

function isAudienceScreen(): boolean {
  const { page, parts } = router.route.value;
  return page === "stream" || (page === "event" && parts[1] === "projector");
}

export function isUnderWay({ phase }: Room): boolean {
  return phase === "countdown" || phase === "playing";
}

class Seats {
  private readonly held = signal<readonly BackgroundSeat[]>([]);
  /** The seats to lead back to. A tournament's match is left to its tournament's reminder. */
  readonly shown = computed(() =>
    this.held.value.filter(({ id, room, isElsewhere, isLeaving, call }) => {
      const isInTournament = call === "now" || this.walkedOutOf.has(id);
      const isKnown = room.value ? !room.value.event : isElsewhere.value && !isInTournament;
      return isKnown && !isLeaving.value;
    }),
  );
  /** Tournament rooms whose match is over, though a tournament may still show it as live. */
  readonly ended = signal<readonly string[]>([]);
  /** Tournament rooms that the player has left during the match, and is not sent back to. */
  private readonly walkedOutOf = new Set<string>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isRacing = () => false;

  /** The list is not read while the page `isRacing`, since moves would wait behind it. */
  start(isRacing: () => boolean): void {
    this.isRacing = isRacing;
    session.listen((message, isHandshake) => this.receive(message, isHandshake));
    guestId.subscribe(() => this.releaseWhere(() => true));
    router.route.subscribe(({ page, parts: [room] }) => {
      if (page === "room" && room) writeStorage(LAST_ROOM, room);
      this.releaseWhere((seat) => isIn(seat.id) || isIn(seat.room.peek()?.rematch ?? seat.id));
      this.refreshIn(REFRESH_SOON_MS);
    });
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
  }

  refresh(): void {
    if (!this.isRacing()) session.send({ type: "list_seats", ref: REF });
    this.refreshIn(REFRESH_MS);
  }

  /** Takes the page's socket out of its room, with the seat kept. */
  unsubscribePage(): void {
    session.send({ type: "unsubscribe", ref: REF });
  }

  /** For a seat that the page has just stopped showing. */
  keep(room: Room): void {
    if (room.event && room.phase !== "lobby") this.walkedOutOf.add(room.id);
    if (room.event && room.phase === "finished") this.markEnded(room.id);
    else if (!room.closed && !room.rematch)
      this.hold(room.id, room.phase === "lobby" ? "at_start" : "never", room);
  }

  /** For a tournament's match. The page goes there if no other tab or device is there first. */
  answerCall(room: string): void {
    if (!this.ended.peek().includes(room))
      this.hold(room, this.walkedOutOf.has(room) ? "never" : "now");
  }

  /** A player who goes on to another match wants no rematch of the last, nor a run alone. */
  leaveResults(): void {
    for (const seat of this.held.peek()) {
      const room = seat.room.peek();
      if (room?.phase === "finished" || room?.solo) seat.leave();
    }
  }

  /** So that no other match starts while the player is in this one. */
  takeBackReady(): void {
    for (const seat of this.held.peek()) {
      const room = seat.room.peek();
      if (room?.phase === "lobby" && room.host) seat.send({ type: "ready", ready: false });
    }
  }

  private refreshIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh(), ms);
  }

  private receive(message: Message, isHandshake: boolean): boolean {
    if (message.type === "welcome") this.refreshIn(REFRESH_SOON_MS);
    if (message.type === "seats") this.onList(message.seats);
    // The next refresh makes up for a failure. A node of release 1 knows neither request.
    return message.type === "error" && !isHandshake && isErrorFor(message, REF, ["bad_message"]);
  }

  private onList(listed: HeldSeat[]): void {
    this.releaseWhere(
      ({ id, isElsewhere }) => isElsewhere.peek() && !listed.some(({ room }) => room === id),
    );
    for (const { room, started, event } of listed) {
      if (event) this.answerCall(room);
      else this.hold(room, started ? "never" : "at_start");
      const seat = this.held.peek().find(({ id }) => id === room);
      if (!seat || event) continue;
      seat.hasStarted.value = started;
      // The tab that held this lobby may have closed.
      if (!started && seat.isElsewhere.peek()) seat.connectLater(waitMs());
    }
  }

  private hold(id: string, call: Call, room?: Room): void {
    if (isIn(id) || this.held.peek().some((seat) => seat.id === id)) return;
    const seat: BackgroundSeat = new BackgroundSeat(id, {
      call,
      room,
      delayMs: room ? 0 : waitMs(),
      // A projector must not take over from a tab that is only reloading.
      isWanted: () => room !== undefined || !isAudienceScreen() || readStorage(LAST_ROOM) !== id,
      onRoom: (latest) => this.onRoom(seat, latest),
      onLost: () => this.releaseWhere((other) => other === seat),
    });
    const kept = [...this.held.peek(), seat].slice(-MOST_HELD);
    this.releaseWhere((other) => !kept.includes(other));
    this.held.value = kept;
  }

  private onRoom(seat: BackgroundSeat, room: Room): void {
    const isPlayed = room.event !== null && room.phase === "finished";
    if (isPlayed) this.markEnded(room.id);
    const mine = room.seats.find(({ player }) => player.id === guestId.peek());
    // A large room's host takes everyone along, with no votes.
    const goesOn = isLarge(room.settings) || mine?.rematch;
    if (room.rematch && !goesOn && seat.invite) {
      // It has opened without the player. The seat's reminder stays, and leads to their free seat.
      seat.disconnect();
    } else if (isPlayed || room.closed || room.rematch) {
      this.releaseWhere((other) => other === seat);
      if (room.rematch && goesOn) this.hold(room.rematch, "at_start");
    } else if (seat.call === "now" || (seat.call === "at_start" && isUnderWay(room))) {
      // From one result of a tournament to its next match, Back should not return to the result.
      const replaces = router.route.peek().page === "room" && room.event !== null;
      router.go(`/room/${room.id}`, replaces ? "replaceState" : "pushState");
      alertPlayer();
    }
  }

  private markEnded(room: string): void {
    this.ended.value = [...this.ended.peek(), room];
  }

  private releaseWhere(isReleased: (seat: BackgroundSeat) => boolean): void {
    const released = this.held.peek().filter(isReleased);
    if (released.length === 0) return;
    this.held.value = this.held.peek().filter((seat) => !released.includes(seat));
    for (const seat of released) seat.disconnect();
  }
}

export const seats = new Seats();

function waitMs(): number {
  if (isAudienceScreen()) return AUDIENCE_SCREEN_WAITS_MS;
  return document.hidden ? HIDDEN_TAB_WAITS_MS : 0;
}

/** Plays a sound, and changes the title until the player looks at the tab. */
function alertPlayer(): void {
  playMatchReady();
  titleOverride.value = text.called;
  const clearAlert = () => {
    if (document.hidden) document.addEventListener("visibilitychange", clearAlert, { once: true });
    else titleOverride.value = null;
  };
  setTimeout(clearAlert, ALERT_MS);
}
