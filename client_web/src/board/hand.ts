import { batch, signal } from "@preact/signals";
import { lookOf } from "../games";
import { areLaidAlike, areSideBySide, type Board, type Tile, tileWith } from "../model/board";
import { Forecast } from "../model/forecast";
import type { Reason, Rules, Step, TilePair } from "../protocol";
import type { Stage } from "./stage";

const NOTICE_MS = 1800;
/** The longest pause between two moves of a streak. */
export const STREAK_MS = 3000;

export interface Mistake {
  readonly reason: Reason;
  readonly tiles: TilePair;
  /** The move had been shown as made, and the server took it back. */
  readonly overruled: boolean;
}

/** A player's hand on their own board. It shows each move at once, and mends it by the answer. */
export class Hand {
  readonly selected = signal<number | null>(null);
  readonly hinted = signal<readonly number[]>([]);
  readonly mistake = signal<Mistake | null>(null);
  readonly streak = signal(0);
  /** Some move has not been answered yet. */
  readonly isAhead = signal(false);
  private readonly swaps: boolean;
  private readonly forecast: Forecast;
  private noticeTimer: ReturnType<typeof setTimeout> | undefined;
  private streakTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly stage: Stage,
    rules: Rules,
    private readonly send: (tiles: TilePair) => void,
  ) {
    const look = lookOf(rules.game);
    this.swaps = look.swaps;
    this.forecast = new Forecast(stage.latest, look.predictor(rules));
  }

  /** Tells whether the pick made a move. */
  pick(tile: Tile): boolean {
    const first = tileWith(this.stage.scene.peek().board, this.selected.peek());
    if (first?.id === tile.id) this.selected.value = null;
    else if (!first || (this.swaps && !this.areNeighbours(first, tile))) {
      this.selected.value = tile.id;
    } else return this.play([first.id, tile.id]);
    return false;
  }

  play(tiles: TilePair): boolean {
    return batch(() => {
      const { beats, reason, isOpen } = this.forecast.guess(tiles);
      this.selected.value = reason && !this.swaps ? tiles[1] : null;
      this.isAhead.value = this.forecast.isAhead;
      if (isOpen) this.send(tiles);
      if (reason) {
        this.flag({ reason, tiles, overruled: false });
        return false;
      }
      this.hinted.value = [];
      this.mistake.value = null;
      this.lengthenStreak();
      this.stage.cutTo(beats);
      return true;
    });
  }

  /** The server's word on the oldest move that it had not answered. */
  answered(answer: readonly Step[] | Reason): void {
    const isRefusal = typeof answer === "string";
    const { guess, beats } = this.forecast.answer(isRefusal ? [] : answer);
    const { board } = this.forecast;
    this.stage.enqueue(beats);
    if (!areLaidAlike(this.stage.latest, board)) this.stage.enqueue([{ kind: "swap", board }]);
    this.isAhead.value = this.forecast.isAhead;
    if (guess?.reason && !isRefusal) this.mistake.value = null;
    if (guess && !guess.reason && isRefusal) {
      this.flag({ reason: answer, tiles: guess.tiles, overruled: true });
    }
  }

  /** Starts again from the server's board, and the moves that it has yet to judge. */
  reset(board: Board, unanswered: readonly TilePair[]): void {
    this.forecast.reset(board, unanswered);
    this.isAhead.value = this.forecast.isAhead;
    if (!areLaidAlike(this.stage.latest, this.forecast.board)) this.stage.jump(this.forecast.board);
  }

  /** No more answers will come, so what was only guessed is taken back. */
  giveUpGuesses(): void {
    this.reset(this.forecast.confirmed, []);
  }

  get showsHint(): boolean {
    const hinted = this.hinted.peek();
    return hinted.length > 0 && hinted.every((id) => tileWith(this.stage.latest, id));
  }

  suggest(tiles: TilePair): void {
    this.hinted.value = tiles;
  }

  /** On screen, or where they are falling to. */
  private areNeighbours(first: Tile, second: Tile): boolean {
    const [a, b] = [first, second].map(({ id }) => tileWith(this.stage.latest, id));
    return areSideBySide(first, second) || (!!a && !!b && areSideBySide(a, b));
  }

  private lengthenStreak(): void {
    this.streak.value++;
    clearTimeout(this.streakTimer);
    this.streakTimer = setTimeout(() => {
      this.streak.value = 0;
    }, STREAK_MS);
  }

  private flag(mistake: Mistake): void {
    this.mistake.value = mistake;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => {
      this.mistake.value = null;
    }, NOTICE_MS);
  }
}
