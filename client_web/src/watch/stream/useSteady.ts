import { useEffect, useState } from "preact/hooks";

const STEADY_MS = 4000;

/** The last seat that has stayed for a few seconds, so that a close race does not flicker. */
export function useSteady(seat: number | null): number | null {
  const [steady, setSteady] = useState(seat);
  useEffect(() => {
    if (seat === null) return;
    const timer = setTimeout(() => setSteady(seat), STEADY_MS);
    return () => clearTimeout(timer);
  }, [seat]);
  return steady;
}
