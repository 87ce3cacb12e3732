import { clickHandler } from "../components/buttons";
import { Icon } from "../components/Icon";
import { text as common } from "../i18n/common";
import { text } from "../i18n/solo";
import type { Rules } from "../protocol";
import { BOT_LEVELS, nextLevel, playBot } from "../state/bots";
import "./solo.css";

/** The five bots. Each is a button that starts a race against it, by these rules. */
export function Ladder({ rules, beaten }: { rules: Rules; beaten: readonly number[] }) {
  return (
    <ol class="ladder" aria-label={text.ladder}>
      {BOT_LEVELS.map((level) => {
        const isBeaten = beaten.includes(level);
        return (
          <li key={level}>
            <button
              type="button"
              class={isBeaten ? "beaten" : undefined}
              aria-current={level === nextLevel(beaten) && !isBeaten ? "step" : undefined}
              onClick={clickHandler({ press: () => playBot(rules, level) })}
            >
              <b>
                {level}
                {isBeaten && <Icon name="crown" />}
              </b>
              <small>{common.levels[level]}</small>
              {isBeaten && <span class="sr-only">{text.beaten}</span>}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
