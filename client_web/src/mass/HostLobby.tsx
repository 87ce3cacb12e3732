import { useEffect } from "preact/hooks";
import { Button } from "../components/buttons";
import { Bubbles } from "../components/Emotes";
import { Select, Switch } from "../components/fields";
import { areSame } from "../components/gameFields";
import { PageLayout } from "../components/PageLayout";
import { NameField } from "../components/playerFields";
import { Invite } from "../components/sharing";
import { definitionOf, GAMES } from "../games";
import { PHONE, withStartingRules } from "../home/startingRules";
import { text as common } from "../i18n/common";
import { text as lobby } from "../i18n/lobby";
import { text } from "../i18n/mass";
import { nameOf } from "../i18n/settings";
import { AccessForm } from "../lobby/AccessForm";
import { editAccess, editSettings, mayEdit } from "../lobby/editing";
import { LeaveRoom, useFit } from "../lobby/ownSeat";
import { AddBot } from "../lobby/Seats";
import { SettingsForm } from "../lobby/SettingsForm";
import { publicLink } from "../net/links";
import { session } from "../net/session";
import type { Rules } from "../protocol";
import { playSound } from "../sound";
import type { RoomStore } from "../state/roomStore";
import { PlayerList } from "./hostControls";
import "./lobby.css";

/** The host's page before the start, which is also what the class sees on the wall. */
export function HostLobby({ store }: { store: RoomStore }) {
  const { room, invite, presence } = store.replica.value;
  const count = room.seats.length;
  const cramped = presence.cramped.filter(Boolean).length;
  useFit(store);
  useEffect(() => {
    if (count > 0) playSound("pick", count % 8);
  }, [count]);
  return (
    <PageLayout title={text.massRace} class="mass-lobby">
      <h1 class="sr-only">{text.massRace}</h1>
      <div class="mass-wall">
        {invite && (
          <Invite invite={invite} isLocked={room.access.locked}>
            <p class="join-at">
              {text.joinAt} <b translate={false}>{new URL(publicLink("")).host}/join</b>
            </p>
          </Invite>
        )}
        <section class="card mass-players" aria-label={text.playerList}>
          <header class="spread">
            <h2 aria-live="polite">{common.players(count)}</h2>
            <Button
              variant="large primary"
              isDisabled={count === 0 || !mayEdit(store)}
              press={() => store.send({ type: "start" })}
            >
              {text.start}
            </Button>
          </header>
          {count === 0 ? (
            <p class="muted nobody">{text.nobodyYet}</p>
          ) : (
            <PlayerList store={store} />
          )}
          <div class="mass-choices">
            {count >= room.settings.seats && <p class="warning">{text.full}</p>}
            {cramped > 0 && <p class="warning">{text.cramped(cramped)}</p>}
            <Choices store={store} />
          </div>
          <Bubbles store={store} />
        </section>
      </div>
      {/* The wall fills the screen, so this opens below its edge. */}
      <details onToggle={({ currentTarget }) => currentTarget.scrollIntoView({ block: "nearest" })}>
        <summary>{text.moreSettings}</summary>
        <div class="lobby">
          <SettingsForm store={store} />
          <div class="column">
            <AccessForm store={store} />
            <div class="card">
              {count < room.settings.seats && <AddBot store={store} />}
              <LeaveRoom />
            </div>
          </div>
        </div>
      </details>
    </PageLayout>
  );
}

/** What most hosts decide. The rest is under "More settings". */
function Choices({ store }: { store: RoomStore }) {
  const { id, settings, access } = store.replica.value.room;
  const { rules } = settings;
  const definition = definitionOf(rules.game);
  const choose = (rules: Rules) => editSettings(store, () => ({ rules }));
  const presets = session.welcome.value?.catalogue.games[rules.game]?.presets ?? {};
  const offered = Object.entries(presets).filter(([, preset]) => !preset.battle);
  const [chosen = ""] = offered.find(([, preset]) => areSame(preset, rules)) ?? [];
  const options = offered.map(([name]) => [name, nameOf(name)] as const);
  const plays = store.seat.value !== null;
  return (
    <>
      <fieldset class="actions" disabled={!mayEdit(store)}>
        <fieldset class="tabs" aria-label={text.game}>
          {GAMES.map((game) => (
            <button
              key={game}
              type="button"
              aria-pressed={game === rules.game}
              onClick={() => game === rules.game || withStartingRules(game, choose, PHONE)}
            >
              {definitionOf(game).title}
            </button>
          ))}
        </fieldset>
        <Select
          inline
          label={text.board}
          value={chosen}
          options={chosen ? options : [...options, ["", text.custom]]}
          set={(name) => choose(presets[name] ?? rules)}
        />
        <Switch
          label={text.playToo}
          isOn={plays}
          set={(seated) => store.send({ type: "sit", seated })}
        />
        <Switch
          label={lobby.generatedNames}
          isOn={access.generated_names ?? false}
          set={(isOn) => editAccess(store, () => ({ generated_names: isOn }))}
        />
      </fieldset>
      <p class="muted">{lobby.summary(definition.board(rules), definition.goal(rules))}</p>
      {plays && (
        <div class="playing-host">
          {!access.generated_names && <NameField />}
          <a class="button" href={`/stream/room/${id}`} target="_blank" rel="noopener">
            {text.openProjector}
          </a>
        </div>
      )}
    </>
  );
}
