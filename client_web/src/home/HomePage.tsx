import { CurrentGuest } from "../account/CurrentGuest";
import { PasskeyOffer } from "../account/offer";
import { router } from "../browser/router";
import { Button, PageLink } from "../components/buttons";
import { HowTo } from "../components/HowTo";
import { Icon } from "../components/Icon";
import { PageLayout } from "../components/PageLayout";
import { RatingValue } from "../components/player";
import { CodeField, NameField } from "../components/playerFields";
import { definitionOf, GAMES } from "../games";
import { keyOf, seekPath } from "../games/queues";
import { text as common } from "../i18n/common";
import { text } from "../i18n/home";
import { nameOf } from "../i18n/settings";
import { MOST_SEATS } from "../model/replica";
import { session } from "../net/session";
import { useJson } from "../net/useJson";
import type { DailyBoards, GameName, OwnDaily, Rating, Rules } from "../protocol";
import { playBot } from "../state/bots";
import { useMyRatings } from "../state/hooks";
import { roomSubscription } from "../state/roomSubscription";
import { Activity } from "./Activity";
import { PHONE, withStartingRules } from "./startingRules";
import "./home.css";

export function HomePage() {
  const ratings = useMyRatings();
  const id = session.welcome.value?.player.id;
  const boards = useJson<DailyBoards>(id ? "/api/daily" : null);
  const hasStreak = boards.data?.boards.some(({ own }) => own?.streak);
  const hasProgress = hasStreak || Object.values(ratings).some(Boolean);
  return (
    <PageLayout title={common.play} class="home">
      <div class="hero">
        <LogoArt />
        <h1>
          {text.sameBoard} <em>{text.whoIsFaster}</em>
        </h1>
        <p>{text.pitch}</p>
        <div class="actions">
          <Button variant="small" press={openMassRace}>
            <Icon name="people" />
            {text.withClass}
          </Button>
          <CurrentGuest />
        </div>
        <LogoArt />
      </div>
      <div class="games">
        {GAMES.map((game) => (
          <GameCard
            key={game}
            game={game}
            ratings={ratings}
            daily={boards.data?.boards.find((it) => it.game === game)?.own}
          />
        ))}
      </div>
      <div class="card home-options">
        <NameField />
        <CodeField />
        <PageLink to="/me/account" class="sign-in">
          {hasProgress ? common.account : text.signIn}
        </PageLink>
      </div>
      {hasProgress && <PasskeyOffer />}
      {id && <Activity id={id} />}
    </PageLayout>
  );
}

function openMassRace(): void {
  const open = (rules: Rules) =>
    roomSubscription.openRoom({
      type: "create",
      settings: { rules, seats: MOST_SEATS.large },
      watch: true,
    });
  withStartingRules("link", open, PHONE);
}

interface GameCardProps {
  game: GameName;
  ratings: Record<string, Rating | undefined>;
  daily: OwnDaily | null | undefined;
}

function GameCard({ game, ratings, daily }: GameCardProps) {
  const definition = definitionOf(game);
  const battle = { game, battle: true };
  const rated = (label: string, rating: Rating | undefined) =>
    rating && (
      <span class="muted">
        {label} <RatingValue rating={rating} />
      </span>
    );
  const invite = () =>
    withStartingRules(game, (rules) =>
      roomSubscription.openRoom({ type: "create", settings: { rules } }),
    );
  return (
    <section class="card game" aria-label={definition.title}>
      <div class="game-demo">
        <HowTo game={game} />
      </div>
      <header>
        <h2>{definition.title}</h2>
        {rated(common.rating, ratings[game])}
        {rated(nameOf("battle"), ratings[keyOf(battle)])}
      </header>
      <p class="muted">{definition.pitch}</p>
      <div class="play-options">
        <Button variant="large primary" press={() => router.go(seekPath({ game }))}>
          <Icon name="bolt" />
          {text.quickMatch}
        </Button>
        <Button variant="large icy" press={() => router.go(seekPath(battle))}>
          <Icon name="swords" />
          {nameOf("battle")}
        </Button>
        <Button press={invite}>{text.invite}</Button>
        <Button press={() => withStartingRules(game, playBot)}>{text.playBot}</Button>
        <PageLink to={`/daily/${game}`} class="alone">
          <Icon name="calendar" />
          <b>{text.daily}</b>
          <small>
            {daily?.streak ? text.streak(daily.streak) : text.dailyPitch}
            {daily?.run && (
              <span role="img" aria-label={text.playedToday}>
                {" "}
                ✓
              </span>
            )}
          </small>
        </PageLink>
        <PageLink to={`/solo?game=${game}`} class="alone">
          <Icon name="person" />
          <b>{text.solo}</b>
          <small>{text.soloPitch}</small>
        </PageLink>
      </div>
    </section>
  );
}

/** The logo's two tiles and their path, as an ornament beside the headline. */
function LogoArt() {
  return (
    <svg class="logo-art" viewBox="0 0 150 100" aria-hidden="true">
      <path d="M28 26h47v46h47" />
      {[
        [8, 4],
        [102, 50],
      ].map(([x, y]) => (
        <g key={x} transform={`translate(${x} ${y})`}>
          <rect y="4" width="40" height="42" rx="9" fill="#b98200" />
          <rect width="40" height="42" rx="9" fill="#fff7e6" />
          <path d="M22 8L11 23h8l-1.5 11L29 19h-8z" fill="#e2582b" />
        </g>
      ))}
    </svg>
  );
}
