import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "../board/fit";
import { focusForReading } from "./dom";

/** A ref to the latest value, for a callback that outlives the render that made it. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/** Runs `action` once after `ms`, unless that is null. A change in `restarts` restarts the wait. */
export function useTimeout(ms: number | null, action: () => void, restarts: unknown[] = []): void {
  const latest = useLatest(action);
  useEffect(() => {
    if (ms === null) return;
    const timer = setTimeout(() => latest.current(), ms);
    return () => clearTimeout(timer);
  }, [ms, ...restarts]);
}

/** A counter that goes up by one every `ms`. */
export function useTicks(ms: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((count) => count + 1), ms);
    return () => clearInterval(timer);
  }, [ms]);
  return ticks;
}

/** The current time, with a render every 100 ms. It is read anew, so a hidden tab never lags. */
export function useNow(): number {
  useTicks(100);
  return performance.now();
}

/** Follows `value`, changing at most once every `ms` and lagging by no more than that. */
export function useThrottled<T>(value: T, ms: number): T {
  const [shown, setShown] = useState(value);
  useTimeout(shown === value ? null : ms, () => setShown(value), [shown]);
  return shown;
}

export function useWindowEvents<Type extends keyof WindowEventMap>(
  types: readonly Type[],
  listener: (event: WindowEventMap[Type]) => void,
): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const handle = (event: WindowEventMap[Type]) => latest.current(event);
    for (const type of types) addEventListener(type, handle);
    return () => {
      for (const type of types) removeEventListener(type, handle);
    };
  }, [types.join()]);
}

/** A ref for an element that takes the focus when a render removes the control in it that had it. */
export function useKeptFocus<T extends HTMLElement>() {
  const ref = useRef<T>(null);
  const focused = ref.current?.contains(document.activeElement) ? document.activeElement : null;
  useLayoutEffect(() => {
    if (focused && !focused.isConnected) focusForReading(ref.current);
  });
  return ref;
}

export function useSize() {
  const ref = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    // Not the content box: a padding in ems may follow the measured size, and would report again.
    observer.observe(element, { box: "border-box" });
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, size] as const;
}

/** Device pixels in a CSS pixel. It changes with the zoom, and from one monitor to another. */
export function useDensity(): number {
  const [, setChanges] = useState(0);
  const density = devicePixelRatio;
  useLayoutEffect(() => {
    const query = matchMedia(`(resolution: ${density}dppx)`);
    const changed = () => setChanges((count) => count + 1);
    query.addEventListener("change", changed);
    return () => query.removeEventListener("change", changed);
  }, [density]);
  return density;
}

/** Replaces every page's title while the tab needs the player's attention. */
export const titleOverride = signal<string | null>(null);

export function useTitle(title: string): void {
  const shown = titleOverride.value ?? title;
  // A layout effect, because a hidden tab may postpone an ordinary one.
  useLayoutEffect(() => {
    document.title = `${shown} · tilerace`;
  }, [shown]);
}
