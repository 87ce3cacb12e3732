import { useEffect } from "preact/hooks";
import { Podium } from "../components/Podium";
import { Reasons } from "../components/Reasons";
import { text as common } from "../i18n/common";
import { explainMatch } from "../i18n/explanation";
import { text } from "../i18n/mass";
import { playerName } from "../i18n/names";
import { text as race } from "../i18n/race";
import type { Room } from "../protocol";
import { playSound } from "../sound";
import { newsOf } from "../state/tournamentMatch";
import { Places } from "./Places";
import { finishersIn, wasEndedEarly } from "./runners";
import "./ceremony.css";

const MOST_ON_PODIUM = 5;
const MOST_IN_ONE_COLUMN = 16;
/** A longer list of places has about this many times as many rows as columns. */
const ROWS_TO_A_COLUMN = 9;
const CONFETTI = 36;
/** The podium's steps rise one after another, and this is when the winner's does. */
const WINNER_MS = 1600;

/** The podium, and everyone's place. */
export function Ceremony({ room, hasSound }: { room: Room; hasSound: boolean }) {
  const finishers = finishersIn(room);
  const ruling = newsOf(room.id)?.title;
  const medalled = finishers.filter(({ place, score }) => place <= 3 && score > 0);
  useEffect(() => {
    if (hasSound && medalled.length > 0) playSound("win", 0, WINNER_MS);
  }, []);
  if (finishers.length === 0) {
    return (
      <div class="stage-middle">
        <p class="stage-title">{ruling ?? race.noResult}</p>
        {room.result && <Reasons of={explainMatch(room, room.result)} />}
      </div>
    );
  }
  const leaders = medalled
    .slice(0, MOST_ON_PODIUM)
    .map(({ seat, player, place }) => ({ key: seat, name: playerName(player), rank: place }));
  const count = finishers.length;
  const columns = count > MOST_IN_ONE_COLUMN ? Math.ceil(Math.sqrt(count / ROWS_TO_A_COLUMN)) : 1;
  const unnamed = medalled.length - leaders.length;
  return (
    <div
      class={columns > 2 ? "ceremony crowded" : "ceremony"}
      style={{
        "--winner": `${WINNER_MS}ms`,
        "--rows": Math.ceil(count / columns),
        "--largest": columns > 1 ? "1em" : "1.4em",
      }}
    >
      <div class="ceremony-podium">
        {Array.from({ length: CONFETTI }, (_, each) => (
          <i
            key={each}
            class={`confetti seat-${each % 7}`}
            style={{ "--at": each / CONFETTI, "--late": (each * 0.618) % 1 }}
          />
        ))}
        {ruling && <p class="stage-title">{ruling}</p>}
        <Podium
          label={text.podium}
          leaders={leaders}
          more={unnamed ? common.andMore(unnamed) : ""}
        />
        {room.result && wasEndedEarly(room) && <Reasons of={explainMatch(room, room.result)} />}
      </div>
      <Places finishers={finishers} rules={room.settings.rules} />
    </div>
  );
}
