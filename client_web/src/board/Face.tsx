import { useMemo } from "preact/hooks";
import type { Art, GameLook } from "../games/look";

const KINDS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export function artOf(look: GameLook, kind: string): Art | undefined {
  return look.art[KINDS.indexOf(kind)];
}

export function Face({ look, kind }: { look: GameLook; kind: string }) {
  const art = artOf(look, kind);
  return useMemo(
    () => (
      <svg class={`face ${look.face}`} viewBox="0 0 24 24" aria-hidden="true">
        <path d={art?.shape} fill={art?.colour} />
        {art?.details?.map(([colour, shape]) => (
          <path key={shape} d={shape} fill={colour} />
        ))}
      </svg>
    ),
    [look, art],
  );
}
