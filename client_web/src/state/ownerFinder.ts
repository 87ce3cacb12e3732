import { guestId, session } from "../net/session";
import type { Message } from "../protocol";
import type { RoomStore } from "./roomStore";

/** Moves the socket to the node that owns its room, before a game, so that no move is relayed. */
export class OwnerFinder {
  private offer: { owner: string; via: string } | null = null;
  /** A proxy may ignore the key, so each owner gets one try. */
  private tried = "";

  /** `currentStore` gives null unless the page is staying in its room. */
  constructor(private readonly currentStore: () => RoomStore | null) {}

  /** Called once the store has had the message. */
  observe(message: Message, isHandshake: boolean): void {
    if (isHandshake && !session.socket.isMoving) {
      this.offer = null;
      this.tried = "";
    } else if (message.type === "snapshot") {
      const { via, room, epoch } = message;
      this.offer = via ? { owner: `${room.id} ${epoch}`, via } : null;
    }
    if (!this.offer || this.offer.owner === this.tried || !this.awaitsGameAt(this.offer.owner))
      return;
    const { owner, via } = this.offer;
    this.tried = owner;
    // Another tab may have changed the saved guest, who has no seat here.
    session.socket.move(
      via,
      ({ player }) => player.id === guestId.peek() && this.awaitsGameAt(owner),
    );
  }

  private awaitsGameAt(owner: string): boolean {
    const replica = this.currentStore()?.replica.peek();
    if (!replica || `${replica.room.id} ${replica.epoch}` !== owner) return false;
    return replica.room.phase === "lobby" || replica.room.phase === "countdown";
  }
}
