import { prefersReducedMotion } from "../browser/dom";
import type { Face, GameDefinition } from "../games/definition";
import { roundedSquare } from "../games/shapes";
import type { Tile } from "../model/board";
import type { Cell } from "../protocol";
import type { BoardAnimator, ClearEffect } from "./animator";
import { type Cue, cuesOf } from "./clearEffects";
import type { BoardController } from "./controller";
import { easeIn, easeOut, keyframe, progress } from "./easing";
import { cellAt, type Fit, SMALLEST_DRAWN_TILE } from "./fit";
import type { Pose, Scene } from "./scene";
import { dotSprite, iceSprite, type Sprite, tileSprite } from "./sprites";
import { Surface } from "./surface";

export interface RendererOptions {
  animator: BoardAnimator;
  definition: GameDefinition;
  /** Its selection, hint and mistake are marked. */
  controller?: BoardController;
  scene: Scene;
  fit: Fit;
  /** The space around the cells, in CSS pixels. */
  edge: number;
  density: number;
  /** Shows each step with no motion and no effects. */
  isSmall: boolean;
}

/** A hint is green, so that it is not taken for ice. */
const RINGS = { selected: "#ffb300", mistaken: "#ff5a68", hinted: "#4df08c" };
type Mark = keyof typeof RINGS;
const FACES: Record<Mark, Face> = { selected: "lit", mistaken: "plain", hinted: "hinted" };
/** A hint pulses a few times and then rests, so that an idle board draws nothing. */
const [PULSE_MS, PULSES] = [900, 3];

/** Draws a board on a canvas: once for each change, and on every frame while something moves. */
export class BoardRenderer {
  private readonly surface: Surface;
  private readonly cues = new WeakMap<ClearEffect, Cue[]>();
  private sprites = new WeakMap<Tile, Sprite>();
  private readonly stops: (() => void)[];
  private request: number | undefined;
  private hint = { ids: "", since: 0 };

  constructor(
    canvas: HTMLCanvasElement,
    private readonly options: RendererOptions,
  ) {
    const { animator, controller, definition, scene, fit, edge, density, isSmall } = options;
    this.surface = new Surface(canvas, animator.latest, fit, edge, density);
    const isAnimated = () => !isSmall && !prefersReducedMotion();
    const oldMistake = controller?.mistake.peek();
    const redraw = () => this.requestFrame();
    const restore = () => {
      this.surface.forget();
      this.sprites = new WeakMap();
      redraw();
    };
    canvas.addEventListener("contextrestored", restore);
    this.stops = [
      () => canvas.removeEventListener("contextrestored", restore),
      animator.frame.subscribe((frame) => {
        scene.show(frame, performance.now(), isAnimated());
        redraw();
      }),
    ];
    if (!isSmall) this.stops.push(animator.effects.subscribe(redraw));
    if (controller) {
      this.stops.push(
        controller.selected.subscribe(redraw),
        controller.hinted.subscribe(redraw),
        controller.mistake.subscribe((mistake) => {
          if (mistake && mistake !== oldMistake && isAnimated())
            scene.showMistake(mistake, definition.swaps, cellAt([1, 0], fit), performance.now());
          redraw();
        }),
      );
    }
    // Resizing has blanked the canvas, and the next frame may come after the next paint.
    this.draw(performance.now());
  }

  stop(): void {
    for (const stop of this.stops) stop();
    if (this.request !== undefined) cancelAnimationFrame(this.request);
  }

  private requestFrame(): void {
    this.request ??= requestAnimationFrame((now) => {
      this.request = undefined;
      this.draw(now);
    });
  }

  private draw(now: number): void {
    const { scene, isSmall } = this.options;
    const isCalm = isSmall || prefersReducedMotion();
    const marks = this.marks(now);
    const pulsed = isCalm || !this.hint.ids ? 1 : progress(now, this.hint.since, PULSES * PULSE_MS);
    const poses = scene.poses(now);
    const isOnTop = ({ tile, change }: Pose) => change || marks.has(tile.id);
    for (const pose of poses) if (!isOnTop(pose)) this.drawTile(pose);
    for (const pose of poses.filter(isOnTop)) {
      const mark = marks.get(pose.tile.id);
      if (pose.change) this.drawChange(pose, pose.change);
      else this.drawTile(pose, mark && FACES[mark], mark === "hinted" ? pulseScale(pulsed) : 1);
      if (mark) this.drawRing(pose.at, mark, pulsed);
    }
    const hasEffects = !isSmall && this.drawEffects(now, isCalm);
    this.surface.present();
    if (hasEffects || pulsed < 1 || now < scene.restsAt) this.requestFrame();
  }

  /** By tile id. A compass's pair is marked as a hint is. */
  private marks(now: number): Map<number, Mark> {
    const { animator, controller } = this.options;
    const shown = animator.frame.peek().board.shown ?? [];
    const hinted = [...shown, ...(controller?.hinted.peek() ?? [])];
    if (this.hint.ids !== String(hinted)) this.hint = { ids: String(hinted), since: now };
    const marks = new Map<number, Mark>(hinted.map((id) => [id, "hinted"]));
    for (const id of controller?.mistake.peek()?.tiles ?? []) marks.set(id, "mistaken");
    const selected = controller?.selected.peek() ?? null;
    return selected === null ? marks : marks.set(selected, "selected");
  }

  private drawTile({ tile, at }: Pose, face: Face = "plain", scale = 1): void {
    const sprite = face === "plain" ? this.plainSprite(tile) : this.spriteOf(tile, face);
    this.surface.stamp(sprite, at, { scale });
  }

  /** Saves building a sprite's key for every tile in every frame. */
  private plainSprite(tile: Tile): Sprite {
    let sprite = this.sprites.get(tile);
    if (!sprite) {
      sprite = this.spriteOf(tile, "plain");
      this.sprites.set(tile, sprite);
    }
    return sprite;
  }

  private spriteOf(tile: Tile, face: Face): Sprite {
    const { definition, fit } = this.options;
    const { side } = this.surface;
    if (fit.tile < SMALLEST_DRAWN_TILE) return dotSprite(definition, tile, side);
    return tileSprite(definition, tile, side, face);
  }

  private drawChange(pose: Pose, { kind, t }: NonNullable<Pose["change"]>): void {
    const { surface } = this;
    const { tile, at } = pose;
    const bare = { at, tile: { ...tile, iced: undefined } };
    if (kind === "form") {
      this.drawTile(pose, "plain", keyframe([0.2, 0.7, 1.4, 1.1, 1], t));
      surface.circle(at, 0.3 + 0.7 * easeOut(t), ["#fff", 0.1], 1 - t);
    } else if (kind === "thaw") {
      this.drawTile(bare);
      surface.stamp(iceSprite(surface.side), at, { opacity: 1 - t, lift: -0.5 * easeIn(t) });
    } else if (t < 0.5) {
      // The block comes down on the tile, which then shows through it.
      const height = 1 - easeIn(2 * t);
      this.drawTile(bare);
      surface.stamp(iceSprite(surface.side), at, { scale: 1 + height, opacity: 1 - 0.8 * height });
    } else {
      this.drawTile(pose);
      surface.stamp(iceSprite(surface.side), at, { opacity: 2 - 2 * t });
      surface.circle(at, 0.2 + 0.7 * t, ["#d6f1ff", 0.08], 2 - 2 * t);
    }
  }

  private drawRing(at: Cell, mark: Mark, pulsed: number): void {
    const width = Math.max(2 / this.options.fit.tile, 0.055);
    // A new hint's ring closes in on its tile, which draws the eye there.
    const closing = mark === "hinted" ? 1 - easeOut(Math.min(1, 3 * PULSES * pulsed)) : 0;
    const side = 0.94 + width + 1.5 * closing;
    const ring = new Path2D(roundedSquare(at[1] - side / 2, at[0] - side / 2, side, 0.2));
    this.surface.trace([at], side / 2 + width, 1, (context) => {
      context.strokeStyle = "#0009";
      context.lineWidth = 1.8 * width;
      context.stroke(ring);
      context.strokeStyle = RINGS[mark];
      context.lineWidth = width;
      context.stroke(ring);
    });
  }

  /** Returns whether any effect has more to draw. */
  private drawEffects(now: number, isCalm: boolean): boolean {
    const { animator, definition } = this.options;
    let hasMore = false;
    for (const effect of animator.effects.peek()) {
      const cues =
        this.cues.get(effect) ?? cuesOf(effect, { surface: this.surface, definition, isCalm });
      this.cues.set(effect, cues);
      const age = Math.max(0, now - effect.start) * animator.speed;
      for (const { delay, ms, draw } of cues) {
        if (age >= delay + ms) continue;
        hasMore = true;
        if (age >= delay) draw((age - delay) / ms);
      }
    }
    return hasMore;
  }
}

function pulseScale(pulsed: number): number {
  return pulsed < 1 ? 0.94 + 0.06 * Math.cos(2 * Math.PI * PULSES * pulsed) : 1;
}
