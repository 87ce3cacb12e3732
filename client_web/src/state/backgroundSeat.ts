import { signal } from "@preact/signals";
import { showNotice } from "../browser/notice";
import { errorText } from "../i18n/errors";
import { applyUpdate, orderOf, type RoomReplica, replicaFrom } from "../model/replica";
import { openSecondSession, type Session } from "../net/session";
import type { ErrorCode, Message, Request, Room } from "../protocol";

const RETRY_MS = 1000;
/** A room may still count the socket that has just left it, or not yet know an entrant's guest. */
const MOST_RETRIES = 5;

/** When the page goes to the room by itself. */
export type Call = "now" | "at_start" | "never";

interface Options {
  call: Call;
  /** The room as the page last showed it, if the seat comes from there. */
  room?: Room;
  delayMs: number;
  /** Asked after the delay. */
  isWanted: () => boolean;
  onRoom: (room: Room) => void;
  onLost: () => void;
}

/** The host of a large room may have no seat. */
export function hasPartIn({ seats, host }: Room, guest: string | undefined): boolean {
  return host === guest || seats.some(({ player }) => player.id === guest);
}

/** Holds one seat on a socket of its own while the page shows something else. */
export class BackgroundSeat {
  /** Null until the room has answered. */
  readonly room;
  /** Another tab or device plays the seat, which this one does not take from it. */
  readonly isElsewhere = signal(false);
  readonly isLeaving = signal(false);
  /** As the server's list of seats last had it, for a seat that is played elsewhere. */
  readonly hasStarted = signal(false);
  readonly call;
  /** It leads on to the room's rematch. */
  invite: string | null = null;
  private replica: RoomReplica | null = null;
  private connection: [Session, close: () => void] | null = null;
  private request: "rejoin" | "join" = "rejoin";
  private isEntering = false;
  private retries = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly id: string,
    private readonly options: Options,
  ) {
    this.room = signal(options.room ?? null);
    this.call = options.call;
    this.connectLater(options.delayMs);
  }

  /** Asks for the seat, unless it is held or asked for already. */
  connectLater(delayMs: number): void {
    if (this.connection) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (!this.options.isWanted()) return this.options.onLost();
      this.connection = openSecondSession();
      this.connection[0].listen((...received) => this.receive(...received));
    }, delayMs);
  }

  send(request: Request): void {
    this.connection?.[0].send(request);
  }

  /**
   * Gives the seat up at the next snapshot. Sent any earlier, `leave` would wait behind the request
   * for that snapshot, and the server would drop it as the socket closes.
   */
  leave(): void {
    this.isLeaving.value = true;
    this.replica = null;
    if (this.room.peek()?.rematch) this.options.onLost();
    else this.enter();
  }

  /** Closes the socket. The seat stays the guest's. */
  disconnect(): void {
    clearTimeout(this.timer);
    this.connection?.[1]();
    this.connection = this.replica = null;
  }

  /** One request at a time, so that none is waiting once a snapshot has come. */
  private enter(): void {
    if (this.isEntering) return;
    this.isEntering = true;
    this.send({ type: this.request, room: this.id });
  }

  private enterLater(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.enter(), RETRY_MS);
  }

  /** Returns true, because an error about a room that is not on screen needs no notice. */
  private receive(message: Message, isHandshake: boolean): boolean {
    const now = performance.now();
    if (isHandshake || message.type === "snapshot" || message.type === "error")
      this.isEntering = false;
    if (message.type === "welcome") this.enter();
    else if (message.type === "error") isHandshake || this.onError(message.code);
    else if (message.type === "snapshot") this.show(replicaFrom(message, now));
    else if ("seq" in message && "epoch" in message && this.replica) {
      const order = orderOf(message, this.replica);
      if (order === "next") this.show(applyUpdate(this.replica, message, now));
      else if (order === "missed") this.enterLater();
    }
    return true;
  }

  private show(replica: RoomReplica): void {
    const { room } = replica;
    const me = this.connection?.[0].welcome.peek()?.player.id;
    if (!hasPartIn(room, me)) {
      this.replica = null;
      if (room.event && this.retries++ < MOST_RETRIES) this.enterLater();
      else this.options.onLost();
    } else if (this.isLeaving.peek()) {
      this.send({ type: "leave" });
      this.options.onLost();
    } else {
      this.replica = replica;
      this.invite = replica.invite;
      this.isElsewhere.value = false;
      this.room.value = room;
      this.options.onRoom(room);
    }
  }

  private onError(code: ErrorCode): void {
    if (code === "removed") showNotice(errorText(code));
    if (code === "no_such_room" || code === "removed" || code === "no_show") this.options.onLost();
    else if (code === "bad_message" && this.request === "rejoin") {
      // A node of release 1 has no `rejoin`.
      this.request = "join";
      this.enter();
    } else if (code !== "seat_taken_over") this.enterLater();
    else if (this.options.room && !this.replica && this.retries++ < MOST_RETRIES) this.enterLater();
    else {
      this.disconnect();
      this.isElsewhere.value = true;
      this.room.value = null;
    }
  }
}
