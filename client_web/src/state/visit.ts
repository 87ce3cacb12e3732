import { computed, signal } from "@preact/signals";
import { router } from "../browser/router";
import { HARMLESS, session } from "../net/session";
import type { ErrorCode, Message, Request, Snapshot } from "../protocol";
import { Table } from "./table";

const RETRY_MS = 1000;
const SHUTS_OUT: readonly ErrorCode[] = [
  "no_such_room",
  "seat_taken_over",
  "banned",
  "removed",
  "no_show",
];

interface Entry {
  request: Request;
  /** If set, the room gets its own address, in a new history entry or in place of this one. */
  address?: "pushState" | "replaceState";
  /** Sent once this player is in the room. */
  afterwards?: Request[];
  /** Where to go back to if the room cannot be created. */
  previous?: Entry | null;
}

function opensRoom(entry: Entry | null): boolean {
  return entry?.request.type === "create" || entry?.request.type === "race_ghost";
}

/** The one room, queue or event that the socket is in, entered again after each reconnect. */
class Visit {
  readonly table = signal<Table | null>(null);
  /** Why the player is not where the page asked to be. */
  readonly shutOut = signal<ErrorCode | null>(null);
  readonly isOpening = computed(() => opensRoom(this.entry.value));
  private readonly entry = signal<Entry | null>(null);
  private retryTimer: ReturnType<typeof setTimeout> | undefined;

  /** Lets a spectator take a free seat. It is kept in the history, to outlast a reload. */
  get invite(): string | undefined {
    return history.state?.invite;
  }

  /** Null until the socket is in that room. */
  tableIn(room: string | null): Table | null {
    return this.table.value?.id === room ? this.table.value : null;
  }

  start(): void {
    session.listen((message, isGreeting) => this.receive(message, isGreeting));
    router.arrivals.subscribe(() => this.leave());
  }

  /** A snapshot that answers the request becomes `table`. */
  enter(request: Request, address?: Entry["address"]): void {
    const room = request.type === "join" ? request.room : undefined;
    if (room && room === this.table.peek()?.id) return;
    this.dropTable();
    this.entry.value = { request, address };
    this.again();
  }

  /** The first request creates a room, and the others are sent once this player is in it. */
  openRoom(...[request, ...afterwards]: Request[]): void {
    const previous = this.entry.peek();
    if (!request || this.isOpening.peek()) return;
    const isSeeking = previous?.request.type === "seek";
    if (isSeeking) session.send({ type: "leave" });
    this.entry.value = {
      request,
      afterwards,
      previous,
      address: isSeeking ? "replaceState" : "pushState",
    };
    this.again();
  }

  again(): void {
    clearTimeout(this.retryTimer);
    this.shutOut.value = null;
    const entry = this.entry.peek();
    if (entry) session.send(entry.request);
  }

  leave(): void {
    if (this.entry.peek()) session.send({ type: "leave" });
    this.entry.value = null;
    this.shutOut.value = null;
    this.dropTable();
  }

  /** For a view that goes away, by when the page may have entered somewhere else. */
  leaveIfWatching(room: string): void {
    if (this.watched() === room) this.leave();
  }

  /** The room that was entered with `watch`, where even its own player has no seat. */
  private watched(): string | undefined {
    const request = this.entry.peek()?.request;
    return request?.type === "join" && request.watch ? request.room : undefined;
  }

  private dropTable(): void {
    this.table.peek()?.abandon();
    this.table.value = null;
  }

  private receive(message: Message, isGreeting: boolean): boolean {
    const table = this.table.peek();
    if (message.type === "error") return this.refused(message.code, isGreeting);
    if (message.type === "welcome" && isGreeting) {
      if (table) table.cutOff.value = true;
      // A tab that lost its seat to another must not take it back unasked.
      const shutOut = this.shutOut.peek();
      if (shutOut !== "seat_taken_over" && shutOut !== "removed") this.again();
    } else if (message.type === "snapshot") this.sitDown(message);
    else table?.receive(message);
    this.followRematch();
    return false;
  }

  private sitDown(snapshot: Snapshot): void {
    const { id } = snapshot.room;
    const watch = this.watched() === id || undefined;
    const [table, me] = [this.table.peek(), watch ? "" : session.welcome.peek()?.player.id];
    if (table?.id === id && table.me === me) {
      table.reset(snapshot);
      return;
    }
    const entry = this.entry.peek();
    if (!entry || me === undefined) return;
    const { request, address, afterwards = [] } = entry;
    const join = request.type === "join" ? request : null;
    if (request.type === "seek" || (join?.room && join.room !== id)) return;
    if (join || address) this.entry.value = { request: { type: "join", room: id, watch } };
    const state = { ...history.state, invite: snapshot.invite ?? join?.invite ?? this.invite };
    // The invite leaves the address bar, where a stream or a screenshot would show it.
    router.rewrite(address ? `/room/${id}` : location.href, address, state);
    this.dropTable();
    // A refusal may have come late, from the room that was asked for before this one.
    this.shutOut.value = null;
    this.table.value = new Table(snapshot, me, (request) =>
      session.send(request.type === "join" ? { ...request, watch } : request),
    );
    for (const request of afterwards) session.send(request);
  }

  private followRematch(): void {
    const table = this.table.peek();
    const room = table?.mirror.peek().room;
    if (!table || !room?.rematch || table.arrivedAfterRematch) return;
    if (this.entry.peek()?.request.type !== "join" || this.watched()) return;
    if (room.seats[table.seat.peek() ?? -1]?.rematch === false) return;
    if (router.route.peek().page === "room") router.rewrite(`/room/${room.rematch}`);
    this.enter({ type: "join", room: room.rematch });
  }

  private refused(code: ErrorCode, isGreeting: boolean): boolean {
    if (HARMLESS.includes(code)) return false;
    const [table, entry] = [this.table.peek(), this.entry.peek()];
    if (entry && opensRoom(entry) && !isGreeting && code !== "banned") {
      this.entry.value = entry.previous ?? null;
      this.again();
      return false;
    }
    const isOutside = entry !== null && !isGreeting && (!table || table.cutOff.peek());
    const isBarred = isOutside && !table && (code === "rate_limited" || code === "server_full");
    if (isBarred || SHUTS_OUT.includes(code)) {
      this.dropTable();
      this.shutOut.value = code;
      return true;
    }
    if (code !== "unavailable" || !isOutside) return false;
    clearTimeout(this.retryTimer);
    this.retryTimer = setTimeout(() => this.shutOut.peek() || this.again(), RETRY_MS);
    return true;
  }
}

export const visit = new Visit();

/** Whether a request sent now would get to the room. */
export function isInReach(table: Table): boolean {
  return session.line.open.value && !table.cutOff.value;
}
