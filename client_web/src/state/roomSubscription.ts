import { computed, signal } from "@preact/signals";
import { router } from "../browser/router";
import { isLarge } from "../model/replica";
import { isErrorFor, withRef } from "../net/refs";
import { guestId, HARMLESS_ERRORS, session } from "../net/session";
import type { ErrorCode, Message, Refusal, Request, Snapshot } from "../protocol";
import { hasPartIn } from "./backgroundSeat";
import { OwnerFinder } from "./ownerFinder";
import { RoomStore } from "./roomStore";
import { isUnderWay, seats } from "./seats";

const RETRY_MS = 1000;
/** How long a spectator sees a result before following its rematch. */
const RESULT_MS = 6000;
const JOIN_ERRORS: readonly ErrorCode[] = [
  "no_such_room",
  "seat_taken_over",
  "banned",
  "removed",
  "no_show",
];
/** Errors after which the same request may succeed later. */
export const LIMIT_ERRORS: readonly ErrorCode[] = ["rate_limited", "server_full", "upgrading"];

interface Destination {
  /** It keeps its ref when it is sent again, so that a create opens one room. */
  request: Request;
  /** If set, the room gets its own address, in a new history entry or in place of this one. */
  address?: "pushState" | "replaceState";
  /** Sent once this player is in the room. */
  afterwards?: Request[];
  /** Where to go back to if the room cannot be created. */
  previous?: Destination | null;
}

function opensRoom(destination: Destination | null): boolean {
  const opening = ["create", "race_ghost", "play_daily", "play_solo"];
  return opening.includes(destination?.request.type ?? "");
}

/**
 * Keeps the socket in the page's room or queue, and enters it again after each reconnect. When the
 * page moves on, its seat goes to `seats`.
 */
class RoomSubscription {
  readonly store = signal<RoomStore | null>(null);
  /** Why the room that the page asked for could not be joined. */
  readonly joinError = signal<ErrorCode | null>(null);
  readonly isOpening = computed(() => opensRoom(this.destination.value));
  readonly isRacing = computed(() => {
    const store = this.store.value;
    return store !== null && store.seat.value !== null && isUnderWay(store.replica.value.room);
  });
  private rematchTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly destination = signal<Destination | null>(null);
  private retryTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly ownerFinder = new OwnerFinder(() =>
    this.isOpening.peek() ? null : this.store.peek(),
  );

  /** Lets a spectator take a free seat. It is kept in the history state, to survive a reload. */
  get invite(): string | undefined {
    return history.state?.invite;
  }

  /** The request that opened this room, if it is a race against a ghost. */
  get ghostRace(): Request | undefined {
    return history.state?.ghostRace;
  }

  /** Null until the socket is in that room. */
  storeFor(room: string | null): RoomStore | null {
    return this.store.value?.id === room ? this.store.value : null;
  }

  start(): void {
    session.listen((message, isHandshake) => this.receive(message, isHandshake));
    router.navigations.subscribe(() => this.stepAway());
  }

  /** Sends the request. The snapshot that answers it becomes `store`. */
  enter(request: Request, address?: Destination["address"]): void {
    const room = request.type === "join" ? request.room : undefined;
    if (room && room === this.store.peek()?.id) return;
    this.keepSeat();
    if (request.type === "seek") seats.leaveResults();
    this.destination.value = { request: withRef(request), address };
    this.resend();
  }

  /** The first request creates a room, and the others are sent once this player is in it. */
  openRoom(...[request, ...afterwards]: Request[]): void {
    const previous = this.destination.peek();
    if (!request || this.isOpening.peek()) return;
    const isSeeking = previous?.request.type === "seek";
    if (isSeeking) session.send({ type: "leave" });
    this.destination.value = {
      request: withRef(request),
      afterwards,
      previous,
      address: isSeeking || this.isRestart(request) ? "replaceState" : "pushState",
    };
    this.resend();
  }

  resend(): void {
    clearTimeout(this.retryTimer);
    this.joinError.value = null;
    const destination = this.destination.peek();
    if (destination) session.send(destination.request);
  }

  /** Gives up the seat in a lobby, or declines a rematch. */
  leave(): void {
    if (this.destination.peek()) session.send({ type: "leave" });
    this.destination.value = null;
    this.joinError.value = null;
    this.dropStore();
  }

  /** For a view that unmounts, by which time the page may have entered another room. */
  leaveIfWatching(room: string): void {
    if (this.watched() === room) this.leave();
  }

  /** The room that was joined with `watch`, which makes even a seated player a spectator. */
  private watched(): string | undefined {
    const request = this.destination.peek()?.request;
    return request?.type === "join" && request.watch ? (request.room ?? undefined) : undefined;
  }

  /** The server then ends the run on screen, so nothing leads back to it. */
  private isRestart(request: Request): boolean {
    return request.type === "play_solo" && Boolean(this.store.peek()?.replica.peek().room.solo);
  }

  private stepAway(): void {
    const request = this.destination.peek()?.request;
    if (request?.type === "seek") {
      this.leave();
      return;
    }
    if (request) seats.unsubscribePage();
    this.destination.value = null;
    this.joinError.value = null;
    this.keepSeat();
  }

  /** Drops the store, and has its seat held in the background. */
  private keepSeat(): void {
    const store = this.store.peek();
    const room = store?.replica.peek().room;
    if (room && store?.me === guestId.peek() && hasPartIn(room, store?.me)) seats.keep(room);
    this.dropStore();
  }

  private dropStore(): void {
    clearTimeout(this.rematchTimer);
    this.rematchTimer = undefined;
    this.store.peek()?.stopResending();
    this.store.value = null;
  }

  private receive(message: Message, isHandshake: boolean): boolean {
    const store = this.store.peek();
    if (message.type === "error") return this.onError(message, isHandshake);
    if (message.type === "welcome" && isHandshake) {
      if (store && !session.socket.isMoving) store.isStale.value = true;
      // A tab that lost its seat to another tab must not take it back by itself.
      const joinError = this.joinError.peek();
      if (joinError !== "seat_taken_over" && joinError !== "removed") this.resend();
    } else if (message.type === "snapshot") this.onSnapshot(message);
    else store?.receive(message);
    this.followRematch();
    this.ownerFinder.observe(message, isHandshake);
    return false;
  }

  private onSnapshot(snapshot: Snapshot): void {
    const { id } = snapshot.room;
    const watch = this.watched() === id || undefined;
    const [store, me] = [this.store.peek(), watch ? "" : session.welcome.peek()?.player.id];
    const isSeated = snapshot.room.seats.some(({ player }) => player.id === me);
    // An entrant who has changed browser gets a seat in mid-match, and needs boards to play on.
    const isNewlySeated = isSeated && snapshot.game !== null && store?.seat.peek() === null;
    if (store?.id === id && store.me === me && !isNewlySeated) {
      store.reset(snapshot);
      return;
    }
    const destination = this.destination.peek();
    if (!destination || me === undefined) return;
    const { request, address, afterwards = [] } = destination;
    const join = request.type === "join" ? request : null;
    if (request.type === "seek" || (join?.room && join.room !== id)) return;
    if (join || address)
      this.destination.value = { request: withRef({ type: "join", room: id, watch }) };
    const state = {
      ...history.state,
      invite: snapshot.invite ?? join?.invite ?? this.invite,
      ghostRace: request.type === "race_ghost" ? { ...request, ref: undefined } : this.ghostRace,
    };
    // Removes the invite from the address, where a stream or a screenshot would show it.
    router.rewrite(address ? `/room/${id}` : location.href, address, state);
    if (this.isRestart(request)) this.dropStore();
    else this.keepSeat();
    if (isSeated && opensRoom(destination)) seats.leaveResults();
    // A late error with no ref may have come from the room that was asked for before this one.
    this.joinError.value = null;
    this.store.value = new RoomStore(snapshot, me, (request) =>
      session.send(request.type === "join" ? { ...request, watch } : request),
    );
    for (const request of afterwards) session.send(request);
  }

  private followRematch(): void {
    const store = this.store.peek();
    const room = store?.replica.peek().room;
    if (!store || !room?.rematch || store.arrivedAfterRematch) return;
    if (this.destination.peek()?.request.type !== "join" || this.watched()) return;
    if (store.ownSeat.peek()?.rematch === false) return;
    const { rematch } = room;
    const follow = (how: Destination["address"]) => {
      if (router.route.peek().page === "room") router.rewrite(`/room/${rematch}`, how);
      this.enter(store.joinRematch());
    };
    if (store.seat.peek() !== null || isLarge(room.settings)) follow("replaceState");
    else this.rematchTimer ??= setTimeout(() => follow("pushState"), RESULT_MS);
  }

  private onError(error: Refusal, isHandshake: boolean): boolean {
    const { code } = error;
    if (HARMLESS_ERRORS.includes(code)) return false;
    const [store, destination] = [this.store.peek(), this.destination.peek()];
    const asked = isHandshake ? undefined : destination?.request;
    if (asked && code !== "banned" && (opensRoom(destination) || !store)) {
      if (!isErrorFor(error, asked.ref)) {
        // It is not about the awaited room. If it is about an earlier one, it needs no notice.
        if (code !== "unavailable") return JOIN_ERRORS.includes(code);
      } else if (opensRoom(destination)) {
        this.destination.value = destination?.previous ?? null;
        this.resend();
        return false;
      }
    }
    // The old socket, which holds the seat during a move, is about to close.
    if (store && asked && session.socket.isMoving && isErrorFor(error, asked.ref))
      store.isStale.value = true;
    const isOutside = asked !== undefined && (!store || store.isStale.peek());
    const isTurnedAway = asked && !store && isErrorFor(error, asked.ref, LIMIT_ERRORS);
    if ((isTurnedAway && code !== "unavailable") || JOIN_ERRORS.includes(code)) {
      this.dropStore();
      this.joinError.value = code;
      return true;
    }
    if (code !== "unavailable" || !isOutside) return false;
    clearTimeout(this.retryTimer);
    this.retryTimer = setTimeout(() => this.joinError.peek() || this.resend(), RETRY_MS);
    return true;
  }
}

export const roomSubscription = new RoomSubscription();

/** Whether a request sent now would get to the room. */
export function isReachable(store: RoomStore): boolean {
  return session.socket.open.value && !store.isStale.value;
}
