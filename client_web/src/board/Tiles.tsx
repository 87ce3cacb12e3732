import type { GameLook } from "../games/look";
import { language } from "../text/language";
import type { Hand } from "./hand";
import type { Stage } from "./stage";
import { TileView } from "./TileView";

interface Props {
  stage: Stage;
  look: GameLook;
  turned: boolean;
  hand?: Hand;
  labelled?: boolean;
}

export function Tiles({ stage, look, turned, hand, labelled }: Props) {
  const scene = stage.scene.value;
  const [selected, hinted] = [hand?.selected.value, hand?.hinted.value];
  const mistaken = hand?.mistake.value?.tiles;
  const labelledIn = labelled ? language.value : undefined;
  const markOf = (id: number) =>
    mistaken?.includes(id) ? "mistaken" : hinted?.includes(id) ? "hinted" : "";
  return (
    <>
      {scene.board.tiles.map((tile) => (
        <TileView
          key={tile.id}
          tile={tile}
          look={look}
          turned={turned}
          scene={scene}
          mark={markOf(tile.id)}
          isSelected={hand && selected === tile.id}
          labelledIn={labelledIn}
        />
      ))}
    </>
  );
}
