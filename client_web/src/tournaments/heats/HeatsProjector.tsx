import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { text as lobby } from "../../i18n/lobby";
import { Projector } from "../../mass/Projector";
import { useWatchedRoom } from "../../state/hooks";
import { useTournament } from "../context";
import { useFeaturedRoom } from "../display/useFeaturedRoom";
import { Announcement } from "../Heading";
import { heatTitle } from "./labels";
import "./heats.css";

interface Props {
  /** For latecomers. */
  code: string | undefined;
  controls: ComponentChildren;
  /** Shown while no heat is. */
  children: ComponentChildren;
}

/** Fills the screen with each live heat, and with its finishers for a moment after it. */
export function HeatsProjector({ code, controls, children }: Props) {
  const store = useWatchedRoom(useFeaturedRoom(useTournament().tournament));
  if (!store) return <>{children}</>;
  return (
    <main class="heats-projector">
      <Projector
        key={store.id}
        store={store}
        after={
          code && (
            <span class="stage-code">
              {lobby.inviteCode} <b translate={false}>{code}</b>
            </span>
          )
        }
      >
        <Title room={store.id} />
        <Announcement />
        <div class="actions">{controls}</div>
      </Projector>
    </main>
  );
}

/** It stays after the heat is over, when the tournament no longer lists that. */
function Title({ room }: { room: string }) {
  const { tournament } = useTournament();
  const [heat] = useState(tournament.featured.find((match) => match.room === room));
  return <h1>{heat ? heatTitle(heat, tournament) : tournament.terms.name}</h1>;
}
