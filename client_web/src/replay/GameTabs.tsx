import { text } from "../i18n/replay";
import { text as watch } from "../i18n/watch";
import "./replay.css";

/** The address counts games and players from 1, as the page does. */
export function indexIn(search: string, name: string, count: number): number | null {
  const index = Number(new URLSearchParams(search).get(name)) - 1;
  return Number.isInteger(index) && index >= 0 && index < count ? index : null;
}

interface Props {
  count: number;
  number: number;
  choose: (number: number) => void;
}

export function GameTabs({ count, number, choose }: Props) {
  if (count < 2) return null;
  return (
    <fieldset class="tabs game-tabs" aria-label={text.games}>
      {Array.from({ length: count }, (_, each) => (
        <button
          key={each}
          type="button"
          aria-pressed={each === number}
          onClick={() => choose(each)}
        >
          {watch.game(each + 1)}
        </button>
      ))}
    </fieldset>
  );
}
