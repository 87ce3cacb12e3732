import { useState } from "preact/hooks";
import { router } from "../browser/router";
import { GAMES, lookOf } from "../games";
import { session } from "../net/session";
import { Button } from "../parts/Button";
import { CodeField } from "../parts/CodeField";
import { Confirm } from "../parts/Confirm";
import { Frame } from "../parts/Frame";
import { HowTo } from "../parts/HowTo";
import { Icon } from "../parts/Icon";
import { LevelPicker } from "../parts/LevelPicker";
import { NameField } from "../parts/NameField";
import { RatingValue } from "../parts/RatingValue";
import type { Rating } from "../protocol";
import { playBot } from "../state/bots";
import { guest } from "../state/guest";
import { useMyRatings } from "../state/useMyRatings";
import { visit } from "../state/visit";
import { text } from "../text/home";
import { text as shell } from "../text/shell";
import { Ornament } from "./Ornament";
import "./home.css";

export function HomePage() {
  const ratings = useMyRatings();
  return (
    <Frame title={shell.play} class="home">
      <div class="hero">
        <Ornament />
        <h1>
          {text.sameBoard} <em>{text.whoIsFaster}</em>
        </h1>
        <p>{text.pitch}</p>
        <Ornament />
      </div>
      <div class="games">
        {GAMES.map((game) => (
          <GameCard key={game} game={game} rating={ratings[game]} />
        ))}
      </div>
      <div class="card desk">
        <div class="beside">
          <NameField />
          <NotMe />
        </div>
        <LevelPicker />
        <CodeField />
      </div>
    </Frame>
  );
}

function GameCard({ game, rating }: { game: string; rating: Rating | undefined }) {
  const look = lookOf(game);
  const invite = () => visit.openRoom({ type: "create", settings: { rules: { game } } });
  return (
    <section class="card game" aria-label={look.title}>
      <div class="show">
        <HowTo game={game} />
      </div>
      <header>
        <h2>{look.title}</h2>
        {rating && (
          <span class="aside">
            {shell.rating} <RatingValue rating={rating} />
          </span>
        )}
      </header>
      <p class="aside">{look.pitch}</p>
      <div class="ways">
        <Button look="large primary" press={() => router.go(`/seek/${game}`)}>
          <Icon name="bolt" />
          {text.quickMatch}
        </Button>
        <Button press={invite}>{text.invite}</Button>
        <Button press={() => playBot({ game })}>{text.playBot}</Button>
      </div>
    </section>
  );
}

function NotMe() {
  const [isAsking, setAsking] = useState(false);
  const name = session.welcome.value?.player.name;
  return (
    <>
      <Button isOff={!name} press={() => setAsking(true)}>
        {text.notMe}
      </Button>
      {isAsking && name && (
        <Confirm
          warning={text.forgetting(name)}
          action={text.startAfresh}
          act={() => guest.startAfresh()}
          close={() => setAsking(false)}
        />
      )}
    </>
  );
}
