import { computed, signal } from "@preact/signals";
import { Hand } from "../board/hand";
import { Stage } from "../board/stage";
import { areLaidAlike, type Board, boardFrom } from "../model/board";
import { follow, type Mirror, mirrorFrom, placeOf } from "../model/mirror";
import { UnansweredMoves } from "../model/unanswered";
import type { Emote, Game, Message, Request, RoomEvent, Snapshot, TilePair } from "../protocol";
import { StandingWish } from "./wish";

const RESYNC_MS = 1000;
const HINT_MS = 1000;
const BUBBLE_MS = 2500;
const MOST_BUBBLES = 3;

/** One room as this player has it: its mirror, its boards, and their own moves. */
export class Table {
  readonly mirror;
  /** By seat. Null where this player may not see the tiles. */
  readonly stages = signal<readonly (Stage | null)[]>([]);
  readonly bubbles = signal<readonly { seat: number; emote: Emote }[]>([]);
  readonly hand = signal<Hand | null>(null);
  /** The room is out of reach until the next snapshot. */
  readonly cutOff = signal(false);
  readonly wish;
  /** Someone who opens an old match wants to see it, not to be sent on to the next. */
  readonly arrivedAfterRematch;
  readonly seat = computed(() => {
    const seat = this.mirror.value.room.seats.findIndex(({ player }) => player.id === this.me);
    return seat < 0 ? null : seat;
  });
  /** Undefined for a spectator, and before the first game. */
  readonly racer = computed(() => this.mirror.value.game?.racers[this.seat.value ?? -1]);
  private readonly moves;
  private laidOut: number | null = null;
  private hintDueBy = 0;
  private askedAt = -RESYNC_MS;

  constructor(
    snapshot: Snapshot,
    readonly me: string,
    readonly send: (request: Request) => void,
  ) {
    this.mirror = signal<Mirror>(mirrorFrom(snapshot, performance.now()));
    this.moves = new UnansweredMoves(send);
    this.wish = new StandingWish(send);
    this.arrivedAfterRematch = snapshot.room.rematch !== null;
    this.reset(snapshot);
  }

  get id(): string {
    return this.mirror.peek().room.id;
  }

  reset(snapshot: Snapshot): void {
    const { game, room } = snapshot;
    const mirror = mirrorFrom(snapshot, performance.now());
    // A closed room has no boards, but those on screen still show how it ended.
    const last = this.mirror.peek();
    const keepsBoards = room.closed && last.room.phase === "finished";
    this.mirror.value = keepsBoards ? { ...mirror, game: last.game } : mirror;
    this.cutOff.value = false;
    const racer = this.racer.peek();
    if (game && racer && room.phase === "playing") this.moves.catchUp(game.number, racer.next_n);
    else this.moves.clear();
    if (game) this.layOut(game);
    this.wish.review(this.mirror.peek(), this.seat.peek());
    this.wish.resend();
  }

  receive(message: Message): void {
    if (message.type === "paused") this.cutOff.value = true;
    else if (message.type === "hint") this.hand.peek()?.suggest(message.tiles);
    else if (message.type === "emoted") this.showEmote(message.seat, message.emote);
    else if ("seq" in message && message.type !== "snapshot") this.apply(message);
  }

  /** A hint that is on the board, or on its way, is not bought twice. */
  askForHint(): void {
    const { room, game } = this.mirror.peek();
    const racer = this.racer.peek();
    const now = performance.now();
    if (room.phase !== "playing" || !game || !racer?.racing || racer.hints === 0) return;
    if (this.hand.peek()?.showsHint || now < this.hintDueBy) return;
    this.hintDueBy = now + HINT_MS;
    this.send({ type: "hint", game: game.number });
  }

  /** Nothing more is sent again. */
  abandon(): void {
    this.moves.clear();
    this.wish.drop();
  }

  private apply(event: RoomEvent): void {
    const now = performance.now();
    const place = placeOf(event, this.mirror.peek());
    if (place === "missed" && now - this.askedAt >= RESYNC_MS) {
      this.askedAt = now;
      this.send({ type: "join", room: this.id });
    }
    if (place !== "next") return;
    this.mirror.value = follow(this.mirror.peek(), event, now);
    this.wish.review(this.mirror.peek(), this.seat.peek());
    if (event.type === "hinted" && event.seat === this.seat.peek()) this.hintDueBy = 0;
    if (event.type === "started") {
      this.moves.clear();
      this.layOut(event.game);
    } else if (event.type === "room" && event.room.phase !== "playing") {
      this.moves.clear();
      this.hand.peek()?.giveUpGuesses();
    } else if (event.type === "moved" || event.type === "refused") {
      const answer = event.type === "moved" ? event.steps : event.reason;
      if (event.seat === this.seat.peek()) {
        this.moves.answered(event.n);
        this.hand.peek()?.answered(answer);
      } else if (event.type === "moved") this.stages.peek()[event.seat]?.play(event.steps);
    }
  }

  private showEmote(seat: number, emote: Emote): void {
    const bubble = { seat, emote };
    const others = this.bubbles.peek().filter((other) => other.seat !== seat);
    this.bubbles.value = [...others, bubble].slice(-MOST_BUBBLES);
    setTimeout(() => {
      this.bubbles.value = this.bubbles.peek().filter((other) => other !== bubble);
    }, BUBBLE_MS);
  }

  /** Within one game the stages stay, so that a snapshot costs no selection, streak or focus. */
  private layOut(game: Game): void {
    const mine = this.seat.peek();
    const kept = game.number === this.laidOut ? this.stages.peek() : [];
    this.laidOut = game.number;
    this.stages.value = game.racers.map((racer, seat) => {
      if (!racer.board) return null;
      const board = boardFrom(racer.board);
      const stage = kept[seat] ?? new Stage(board);
      if (seat === mine) this.takeInHand(stage, board, stage !== kept[seat]);
      else if (!areLaidAlike(stage.latest, board)) stage.jump(board);
      return stage;
    });
  }

  private takeInHand(stage: Stage, board: Board, isNew: boolean): void {
    const { rules } = this.mirror.peek().room.settings;
    if (isNew) this.hand.value = new Hand(stage, rules, (tiles) => this.move(tiles));
    const unanswered = this.moves.waiting.peek().map(({ tiles }) => tiles);
    this.hand.peek()?.reset(board, unanswered);
  }

  private move(tiles: TilePair): void {
    const { game } = this.mirror.peek();
    const racer = this.racer.peek();
    if (game && racer) this.moves.add(game.number, racer.next_n, tiles);
  }
}
