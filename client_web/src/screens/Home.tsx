import { useState } from "preact/hooks";
import { HowTo } from "../board/HowTo";
import { LOOKS } from "../games";
import { Frame } from "../parts/Frame";
import type { Request } from "../protocol";
import { visit } from "../visit";
import { LevelPicker } from "./LevelPicker";

export function Home() {
  const [level, setLevel] = useState(2);
  return (
    <Frame title="Play" class="home">
      <h1>
        Same board. <em>Who is faster?</em>
      </h1>
      <p class="aside">Pick a game and send the link. Nobody has to sign up.</p>
      <div class="games">
        {Object.entries(LOOKS).map(([game, look]) => {
          const create: Request = { type: "create", settings: { rules: { game } } };
          const playBot = () =>
            visit.openRoom(create, { type: "add_bot", level }, { type: "ready", ready: true });
          return (
            <section key={game} class="card game" aria-label={look.title}>
              <HowTo game={game} />
              <h2>{look.title}</h2>
              <p>{look.pitch}</p>
              <div class="actions">
                <button type="button" class="button primary" onClick={() => visit.openRoom(create)}>
                  Invite a friend
                </button>
                <button type="button" class="button" onClick={playBot}>
                  Play a bot
                </button>
              </div>
            </section>
          );
        })}
      </div>
      <LevelPicker level={level} choose={setLevel} />
    </Frame>
  );
}
