import { useLayoutEffect, useRef } from "preact/hooks";
import { useDensity } from "../browser/hooks";
import { definitionOf } from "../games";
import { tileSprite } from "./sprites";

interface Props {
  game: string;
  power?: string;
  iced?: boolean;
}

/** One tile as the board draws it, beside words that explain it. It is 2em wide. */
export function TileIcon({ game, power, iced }: Props) {
  const ref = useRef<HTMLCanvasElement>(null);
  const definition = definitionOf(game);
  const density = useDensity();
  useLayoutEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    const side = Math.round((canvas.clientWidth || 32) * density);
    const sprite = tileSprite(
      definition,
      { kind: power === "prism" ? "@" : "1", power, iced },
      side,
    );
    canvas.width = canvas.height = side;
    canvas.getContext("2d")?.drawImage(sprite, 0, 0);
  }, [definition, power, iced, density]);
  return <canvas class={`tile-icon ${definition.className}`} ref={ref} />;
}
