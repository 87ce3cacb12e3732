import { useLayoutEffect } from "preact/hooks";
import { useLatest } from "./useLatest";

export function useWindowEvents<Type extends keyof WindowEventMap>(
  types: readonly Type[],
  listener: (event: WindowEventMap[Type]) => void,
): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const heard = (event: WindowEventMap[Type]) => latest.current(event);
    for (const type of types) addEventListener(type, heard);
    return () => {
      for (const type of types) removeEventListener(type, heard);
    };
  }, [types.join()]);
}
