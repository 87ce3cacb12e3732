/** Says throughout a race against a ghost that its player is not there. */

import { PageLink } from "../components/buttons";
import { areSame } from "../components/gameFields";
import { seekPath } from "../games/queues";
import { playerName } from "../i18n/names";
import { text } from "../i18n/solo";
import { session } from "../net/session";
import type { RaceExtra } from "../race/extras";
import type { RoomStore } from "../state/roomStore";
import "./solo.css";

export const extra: RaceExtra = { Banner, Actions };

function Banner({ store }: { store: RoomStore }) {
  const ghost = store.replica.value.room.seats.find(({ ghost }) => ghost);
  return (
    <p class="recording-banner">
      <b>{text.ghost}</b> {ghost && text.ofEarlierGame(playerName(ghost.player))}
    </p>
  );
}

/** Leads back to the queue that plays this board, if one does. */
function Actions({ store }: { store: RoomStore }) {
  const { rules } = store.replica.value.room.settings;
  const offer = session.welcome.value?.catalogue.games[rules.game];
  const quick = offer?.presets[offer.quick];
  if (!quick || !areSame(quick, rules)) return null;
  return (
    <PageLink to={seekPath(rules)} class="button again">
      {text.seekLive}
    </PageLink>
  );
}
