import { useEffect, useRef } from "preact/hooks";
import type { Point } from "../board/fit";
import { prefersReducedMotion } from "../browser/dom";
import { text } from "../i18n/battle";
import type { ExchangeFeed } from "../model/battle";
import type { Exchange } from "../protocol";
import { FLIGHT_MS } from "./timing";
import "./attacks.css";

const CALLOUT_MS = 900;
const TRAIL_LAG_MS = 24;
/** An attack of this size or more is drawn at the largest. */
const HEAVY_ICE = 10;
/** A fast replay or a crowded battle shows no more pieces than this at once. */
const MOST_PIECES = 48;

interface Props {
  feed: ExchangeFeed;
  /** The viewer's seat. Attacks between other players are then drawn smaller. */
  me?: number | null;
}

/**
 * Flies each attack from its maker's board to a meter. It covers its positioned parent, in which
 * each seat's element has `data-seat` and holds that seat's `IceMeter`.
 */
export function Attacks({ feed, me = null }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(
    () =>
      feed.listen((exchange, mover) => {
        const layer = ref.current;
        if (!layer || document.hidden || layer.childElementCount > MOST_PIECES) return;
        show(layer, exchange, mover, me !== null && me !== mover && me !== exchange.target);
      }),
    [feed, me],
  );
  return <div class="attacks" ref={ref} aria-hidden="true" />;
}

function show(layer: HTMLElement, exchange: Exchange, mover: number, isMinor: boolean): void {
  const { cancelled, blocked, sent, target } = exchange;
  if (!cancelled && target === null) return;
  const [from, own, theirs] = [
    pointIn(layer, mover, "", 0.5),
    pointIn(layer, mover, ".ice-waiting", 1),
    pointIn(layer, target, ".ice-waiting", 1),
  ];
  const hit = (to: Point | undefined, kind: string, ice: number, words: string) => {
    if (!from || !to) return;
    const classes = `${kind} ${isMinor ? "minor" : ""}`;
    const isStill = prefersReducedMotion();
    if (!isStill) fly(layer, classes, ice, from, to, isMinor ? 1 : 4);
    // With no flight, the words alone say who was hit.
    if (isStill || (kind !== "sent" && !isMinor))
      callOut(layer, classes, words, to, isStill ? 0 : FLIGHT_MS);
  };
  if (cancelled) hit(own, "countered", cancelled, text.counter(cancelled));
  if (blocked) hit(theirs, "blocked", blocked, text.blocked);
  if (sent) hit(theirs, "sent", sent, `+${sent}`);
}

/**
 * The point this far across a part of a seat. It is in the layer's own pixels, which differ from
 * the screen's in a scaled view.
 */
function pointIn(
  layer: HTMLElement,
  seat: number | null,
  part: string,
  across: number,
): Point | undefined {
  const found = layer.parentElement?.querySelector(`[data-seat="${seat}"] ${part}`);
  if (!found) return undefined;
  const [box, origin] = [found.getBoundingClientRect(), layer.getBoundingClientRect()];
  const zoom = origin.width / layer.offsetWidth;
  return [
    (box.x + box.width * across - origin.x) / zoom,
    (box.y + box.height / 2 - origin.y) / zoom,
  ];
}

/** A numbered block with a trail flies along an arc, and bursts where it ends. */
function fly(
  layer: HTMLElement,
  classes: string,
  ice: number,
  from: Point,
  to: Point,
  trail: number,
): void {
  const size = 0.8 + 0.7 * Math.min(1, ice / HEAVY_ICE);
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const arc = (scale: number) =>
    Array.from({ length: 11 }, (_, step) => {
      // It starts slowly, so that its number can be read. It bends up, away from the tiles.
      const along = (step / 10) ** 2;
      const bend = 0.7 * along * (1 - along);
      const x = from[0] + along * across + bend * down;
      const y = from[1] + along * down - bend * Math.abs(across);
      return placed([x, y], step ? scale : scale / 2);
    });
  for (let piece = trail; piece >= 0; piece--) {
    const frames = { transform: arc(size * (piece ? 0.7 - 0.12 * piece : 1)) };
    const timing = { duration: FLIGHT_MS, delay: piece * TRAIL_LAG_MS };
    play(layer, `attack ${classes}`, piece ? "" : `${ice}`, frames, timing);
  }
  const burst = { transform: [placed(to, 0.4), placed(to, 2 * size)], opacity: [1, 0] };
  const timing = { duration: 350, delay: FLIGHT_MS, easing: "ease-out" };
  play(layer, `attack-burst ${classes}`, "", burst, timing);
}

/** The words stand above the meter, where they hide neither it nor a tile. */
function callOut(layer: HTMLElement, classes: string, words: string, at: Point, delay: number) {
  // They shift towards the middle, so that they stay on the screen.
  const shift = 50 - (100 * at[0]) / layer.offsetWidth;
  const frames = { opacity: [1, 1, 1, 1, 0] };
  const timing = { duration: CALLOUT_MS, delay };
  // As a keyframe, the place could come a frame after the opacity on a busy page.
  play(layer, `attack-words ${classes}`, words, frames, timing).style.transform =
    `${placed(at, 1)} translate(${shift}%,-115%)`;
}

function placed([x, y]: Point, scale: number): string {
  return `translate(${x}px,${y}px) translate(-50%,-50%) scale(${scale})`;
}

/** Adds an element that is seen only while it is animated. No frame needs a layout or a paint. */
function play(
  layer: HTMLElement,
  className: string,
  textContent: string,
  frames: PropertyIndexedKeyframes,
  timing: KeyframeAnimationOptions,
): HTMLElement {
  const piece = Object.assign(document.createElement("b"), { className, textContent });
  layer.append(piece);
  piece.animate({ opacity: [1, 1], ...frames }, { id: "attack", ...timing }).onfinish = () =>
    piece.remove();
  return piece;
}
