import { playerName } from "../../i18n/names";
import { widthOf } from "../model/labels";

/** How many letters always fit on a match's card. */
const SHORT = 13;

/** A name that is cut short keeps the number that tells it from another entrant's. */
export function EntrantName(entrant: { name: string }) {
  const name = playerName({ name: entrant.name, bot: false });
  const [, stem = name, number] = name.match(/^(.+)( \(\d+\))$/) ?? [];
  return (
    <bdi class={widthOf(name) > SHORT ? "entrant-name long" : "entrant-name"} title={name}>
      <span>{stem}</span>
      {number}
    </bdi>
  );
}
