import type { Exchange, IceLimits, Meter } from "../protocol";

/** The ice in a meter that has not landed. With `byMs`, only what may land by then. */
export function waitingIn({ waiting }: Meter, byMs = Infinity): number {
  return waiting.reduce((sum, [ice, readyMs]) => sum + (readyMs <= byMs ? ice : 0), 0);
}

/** The ice on the board and waiting, by which a battle is ranked when its time runs out. */
export function iceIn(meter: Meter): number {
  return meter.iced.length + waitingIn(meter);
}

export type Danger = "safe" | "uneasy" | "critical" | "out";

const UNEASY_SHARE = 0.5;
const CRITICAL_SHARE = 0.75;

export function dangerOf(meter: Meter, { knockout }: IceLimits): Danger {
  if (meter.out) return "out";
  const share = iceIn(meter) / knockout;
  return share >= CRITICAL_SHARE ? "critical" : share >= UNEASY_SHARE ? "uneasy" : "safe";
}

/** Passes on each exchange as it happens. A snapshot or a seek has none, so nothing flies then. */
export class ExchangeFeed {
  private readonly listeners = new Set<(exchange: Exchange, mover: number) => void>();

  /** Returns the function that stops listening. */
  listen(listener: (exchange: Exchange, mover: number) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  publish(exchange: Exchange, mover: number): void {
    for (const listener of this.listeners) listener(exchange, mover);
  }
}
