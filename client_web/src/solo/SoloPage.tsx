import { useEffect, useState } from "preact/hooks";
import { router } from "../browser/router";
import { clickHandler, IconButton } from "../components/buttons";
import { Icon } from "../components/Icon";
import { LoadStatus } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { definitionOf, GAMES } from "../games";
import { say } from "../i18n/phrases";
import { nameOf } from "../i18n/settings";
import { text } from "../i18n/solo";
import { session } from "../net/session";
import { useJson } from "../net/useJson";
import type { GameOffer, Rules, SoloGame, SoloProgress } from "../protocol";
import { nextLevel, playBot } from "../state/bots";
import { roomSubscription } from "../state/roomSubscription";
import { runText } from "./best";
import { Ladder } from "./Ladder";
import "./solo.css";

/** /solo, where `?game=` comes first, and /solo/GAME/PRESET, which starts that run. */
export function SoloPage({ parts }: { parts: string[] }) {
  const offers = session.welcome.value?.catalogue.games;
  const { data, failure, retry } = useJson<SoloProgress>(offers ? "/api/solo" : null);
  const isUnknown = useStartFromAddress(parts);
  const chosen = new URLSearchParams(location.search).get("game");
  const games = [...GAMES].sort((a, b) => Number(b === chosen) - Number(a === chosen));
  return (
    <PageLayout title={text.solo} class="solo">
      <header>
        <h1>{text.solo}</h1>
        <p class="muted">{text.pitch}</p>
      </header>
      {isUnknown && (
        <p class="warning" role="alert">
          {text.noSuchPreset}
        </p>
      )}
      {!data && <LoadStatus hasFailed={failure !== null} retry={retry} />}
      {games.map((game) => {
        const [offer, own] = [offers?.[game], data?.games[game]];
        return offer && own && <GameCard key={game} game={game} offer={offer} own={own} />;
      })}
    </PageLayout>
  );
}

function start(preset: string, rules: Rules): void {
  if (rules.battle) void playBot(rules);
  else roomSubscription.openRoom({ type: "play_solo", game: rules.game, preset });
}

/** Returns whether the address named a preset that does not exist. */
function useStartFromAddress([game, asked]: string[]): boolean {
  const [isUnknown, setUnknown] = useState(false);
  const offers = session.welcome.value?.catalogue.games;
  useEffect(() => {
    if (!game || !offers) return;
    const presets = Object.entries(offers[game]?.presets ?? {});
    const found = presets.find(([name]) => !asked || name === asked);
    // Otherwise Back would start another run.
    router.rewrite("/solo");
    setUnknown(!found);
    if (found) start(...found);
  }, [game, asked, !offers]);
  return isUnknown;
}

function GameCard({ game, offer, own }: { game: string; offer: GameOffer; own: SoloGame }) {
  const { title } = definitionOf(game);
  const quick = offer.presets[offer.quick];
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      <ul class="solo-presets">
        {Object.entries(offer.presets).map(([preset, rules]) => (
          <Preset key={preset} preset={preset} rules={rules} own={own} />
        ))}
      </ul>
      <h3>{text.ladder}</h3>
      {quick && <Ladder rules={quick} beaten={own.beaten} />}
    </section>
  );
}

function Preset({ preset, rules, own }: { preset: string; rules: Rules; own: SoloGame }) {
  const definition = definitionOf(rules.game);
  const best = own.bests[preset];
  const ghost = best?.ghost;
  return (
    <li>
      <button type="button" onClick={clickHandler({ press: () => start(preset, rules) })}>
        <b>
          <Icon name="replay" /> {nameOf(preset)}
        </b>
        {best ? (
          <span class="record">
            <small>{text.best}</small> {runText(rules.game, best)}
          </span>
        ) : (
          !rules.battle && <small class="record">{text.noBest}</small>
        )}
        <small class="about">
          {rules.battle
            ? text.needsRival(nextLevel(own.beaten))
            : `${definition.board(rules)} · ${definition.goal(rules, true)}`}
          {rules.powers && !rules.battle && ` · ${say(definition.descriptions.powers)}`}
        </small>
      </button>
      {ghost && (
        <IconButton
          icon="ghost"
          label={text.raceBest(nameOf(preset))}
          press={() => roomSubscription.openRoom({ type: "race_ghost", ...ghost })}
        />
      )}
    </li>
  );
}
