import { computed, signal } from "@preact/signals";
import { BoardAnimator } from "../board/animator";
import { BoardController } from "../board/controller";
import { ExchangeFeed } from "../model/battle";
import { type Board, boardFrom, haveSameLayout } from "../model/board";
import {
  applyUpdate,
  isLarge,
  orderOf,
  type RoomReplica,
  replicaFrom,
  withRacers,
} from "../model/replica";
import type {
  Emote,
  Game,
  Message,
  Request,
  RoomUpdate,
  Snapshot,
  TilePair,
  WholeField,
} from "../protocol";
import { PendingRequest } from "./pendingRequest";
import { UnansweredMoves } from "./unansweredMoves";

const RESYNC_MS = 1000;
const HINT_MS = 1000;
const BUBBLE_MS = 2500;
const MOST_BUBBLES = 3;

/** The client's state for one room: its replica, its boards, and the player's own moves. */
export class RoomStore {
  readonly replica;
  /** By seat. Null where this player may not see the tiles. */
  readonly animators = signal<readonly (BoardAnimator | null)[]>([]);
  readonly bubbles = signal<readonly { seat: number; emote: Emote }[]>([]);
  readonly controller = signal<BoardController | null>(null);
  readonly exchanges = new ExchangeFeed();
  /** The room is unreachable until the next snapshot. */
  readonly isStale = signal(false);
  readonly lacksReplicas = signal(false);
  /** By game, from 0: the commitment that this page saw during its countdown. */
  readonly seenCommitments = new Map<number, string>();
  readonly pending;
  /** A visitor who opens an old match is not forwarded to its rematch. */
  readonly arrivedAfterRematch;
  readonly seat = computed(() => {
    const seat = this.replica.value.room.seats.findIndex(({ player }) => player.id === this.me);
    return seat < 0 ? null : seat;
  });
  /** The room's entry for this player's seat. Undefined for a spectator. */
  readonly ownSeat = computed(() => this.replica.value.room.seats[this.seat.value ?? -1]);
  /** Undefined for a spectator, and before the first game. */
  readonly racer = computed(() => this.replica.value.game?.racers[this.seat.value ?? -1]);
  private readonly moves;
  private shownGame: number | null = null;
  private hintDueBy = 0;
  private resyncedAt = -RESYNC_MS;

  constructor(
    snapshot: Snapshot,
    readonly me: string,
    readonly send: (request: Request) => void,
  ) {
    this.replica = signal<RoomReplica>(replicaFrom(snapshot, performance.now()));
    this.moves = new UnansweredMoves(send);
    this.pending = new PendingRequest(send);
    this.arrivedAfterRematch = snapshot.room.rematch !== null;
    this.reset(snapshot);
    this.replica.subscribe(({ room: { phase, games, commitment } }) => {
      if (phase === "countdown" && commitment) this.seenCommitments.set(games.length, commitment);
    });
  }

  get id(): string {
    return this.replica.peek().room.id;
  }

  /** The time on the match clock. It runs on while this player is offline, as the server's does. */
  readonly clock = (): number => {
    const { game, clockAt, presence } = this.replica.peek();
    return (game?.ms ?? 0) + (presence.paused ? 0 : performance.now() - clockAt);
  };

  reset(snapshot: Snapshot): void {
    const { game, room } = snapshot;
    const replica = replicaFrom(snapshot, performance.now());
    // A closed room has no boards, but those on screen still show how it ended.
    const last = this.replica.peek();
    const keepsBoards = room.closed && last.room.phase === "finished";
    this.replica.value = keepsBoards ? { ...replica, game: last.game } : replica;
    this.isStale.value = false;
    this.lacksReplicas.value = false;
    const racer = this.racer.peek();
    if (game && racer && room.phase === "playing") this.moves.catchUp(game.number, racer.next_n);
    else this.moves.clear();
    if (game) this.setBoards(game);
    this.pending.cancelIfDone(this.replica.peek(), this.seat.peek());
    this.pending.resend();
  }

  receive(message: Message): void {
    if (message.type === "paused") this.pause(message.reason === "replicas");
    else if (message.type === "hint") this.controller.peek()?.showHint(message.tiles);
    else if (message.type === "emoted") this.showEmote(message.seat, message.emote);
    else if ("seq" in message && message.type !== "snapshot") this.apply(message);
  }

  /** Does nothing while a hint is shown or awaited, so that one press costs one hint. */
  askForHint(): void {
    const { room, game } = this.replica.peek();
    const racer = this.racer.peek();
    const now = performance.now();
    if (room.phase !== "playing" || !game || !racer?.racing || racer.hints === 0) return;
    if (this.controller.peek()?.showsHint || now < this.hintDueBy) return;
    this.hintDueBy = now + HINT_MS;
    this.send({ type: "hint", game: game.number });
  }

  /** In a large room the invite seats whoever the next race has no seat for, but for its host. */
  joinRematch(): Request {
    const { room, invite } = this.replica.peek();
    const needsSeat = isLarge(room.settings) && room.host !== this.me;
    return { type: "join", room: room.rematch, invite: needsSeat ? invite : undefined };
  }

  /** Cancels every request that is waiting for an answer. */
  stopResending(): void {
    this.moves.clear();
    this.pending.cancel();
  }

  /** The node has lost its store, which stops the match clock. */
  private pause(lacksReplicas: boolean): void {
    this.lacksReplicas.value = lacksReplicas;
    const replica = this.replica.peek();
    this.replica.value = { ...replica, presence: { ...replica.presence, paused: true } };
    this.isStale.value = true;
  }

  private apply(update: RoomUpdate): void {
    const now = performance.now();
    const order = orderOf(update, this.replica.peek());
    if (order === "missed" && now - this.resyncedAt >= RESYNC_MS) {
      this.resyncedAt = now;
      this.send({ type: "join", room: this.id });
    }
    if (order !== "next") return;
    this.replica.value = applyUpdate(this.replica.peek(), update, now);
    this.pending.cancelIfDone(this.replica.peek(), this.seat.peek());
    if (update.type === "hinted" && update.seat === this.seat.peek()) this.hintDueBy = 0;
    if (update.type === "started") {
      this.moves.clear();
      this.setBoards(withRacers(update.game, this.replica.peek().room));
    } else if (update.type === "field") {
      this.showLeaders(update.boards);
    } else if (update.type === "room" && update.room.phase !== "playing") {
      this.moves.clear();
      this.controller.peek()?.dropPredictions();
    } else if (update.type === "moved" || update.type === "refused") {
      const answer = update.type === "moved" ? update.steps : update.reason;
      if (update.seat === this.seat.peek()) {
        this.moves.answered(update.n);
        this.controller.peek()?.onAnswer(answer);
      } else if (update.type === "moved") this.animators.peek()[update.seat]?.play(update.steps);
      if (update.type === "moved" && update.exchange)
        this.exchanges.publish(update.exchange, update.seat);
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

  /**
   * Animators are reused within a game, so that a snapshot keeps the selection, streak and focus.
   */
  private setBoards(game: Game): void {
    const mine = this.seat.peek();
    const kept = game.number === this.shownGame ? this.animators.peek() : [];
    this.shownGame = game.number;
    this.animators.value = game.racers.map((racer, seat) => {
      if (!racer.board) return null;
      const board = boardFrom(racer.board);
      const animator = kept[seat] ?? new BoardAnimator(board);
      if (seat === mine) this.resetController(animator, board, animator !== kept[seat]);
      else if (!haveSameLayout(animator.latest, board)) animator.jump(board);
      return animator;
    });
  }

  /** A large room's spectator has missed the moves of a seat that was not among the leaders. */
  private showLeaders(boards: WholeField["boards"]): void {
    if (boards.length === 0) return;
    const animators = [...this.animators.peek()];
    for (const [seat, layout] of boards) animators[seat] = new BoardAnimator(boardFrom(layout));
    this.animators.value = animators;
  }

  private resetController(animator: BoardAnimator, board: Board, isNew: boolean): void {
    const { rules } = this.replica.peek().room.settings;
    if (isNew)
      this.controller.value = new BoardController(animator, rules, (tiles) => this.move(tiles));
    const unanswered = this.moves.waiting.map(({ tiles }) => tiles);
    this.controller.peek()?.reset(board, unanswered);
  }

  private move(tiles: TilePair): void {
    const { game } = this.replica.peek();
    const racer = this.racer.peek();
    if (game && racer) this.moves.add(game.number, racer.next_n, tiles);
  }
}
