import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { prefersReducedMotion } from "../browser/dom";
import { Button } from "../components/buttons";
import { Reasons } from "../components/Reasons";
import { explainGame, explainMatch, type PlayedMatch } from "../i18n/explanation";
import { outcomeText, text as race } from "../i18n/race";
import { text } from "../i18n/replay";
import type { Playback, Replay } from "../protocol";
import { withRuling } from "../state/tournamentMatch";
import { Boards } from "../watch/Boards";
import { seatsOf } from "../watch/gameView";
import { PlaybackControls, Timeline, usePlaybackKeys } from "./PlaybackControls";
import { ReplayIndex } from "./replayIndex";
import { ReplayPlayer } from "./replayPlayer";
import { replayGameView, seatsIn } from "./replayView";
import "../watch/shared.css";

interface Props {
  replay: Replay;
  match: PlayedMatch;
  number: number;
  /** The players whose boards are shown, and their moves. */
  shown: { replay: Replay; game: Playback };
  /** Null in the last game. */
  nextGame: (() => void) | null;
}

/** One game of a replay, with its controls. */
export function ReplayViewer({ replay, match, number, shown, nextGame }: Props) {
  const record = replay.games[number];
  const player = useMemo(() => {
    const resignations = shown.replay.games[number]?.resignations ?? [];
    return new ReplayPlayer(new ReplayIndex(shown.game, seatsIn(shown.replay), resignations));
  }, [shown]);
  const [enlarged, enlarge] = useState<number | null>(null);
  const speed = useRef(1);
  useLayoutEffect(() => {
    player.setSpeed(speed.current);
    if (!prefersReducedMotion()) player.play();
    return () => {
      player.pause();
      speed.current = player.speed.peek();
    };
  }, [player]);
  usePlaybackKeys(player, enlarged);
  const gameView = replayGameView(shown.replay, number, player);
  const seats = seatsOf(gameView);
  const outcome =
    nextGame && record
      ? race.gameWas(number + 1, outcomeText(record, match.seats))
      : outcomeText(replay, match.seats);
  const played = match.games[number];
  const reasons =
    nextGame && played
      ? explainGame(match, played)
      : withRuling(replay.room, explainMatch(match, replay));
  return (
    <section class="replay-viewer" aria-label={text.replay}>
      <div class="replay-boards">
        <Boards key={number} gameView={gameView} enlarged={enlarged} enlarge={enlarge} />
        <div role="status">
          {player.isAtEnd.value && (
            <div class="ending-card">
              <b>{outcome}</b>
              <Reasons of={reasons} />
              {nextGame && (
                <Button variant="small primary" press={nextGame}>
                  {text.nextGame}
                </Button>
              )}
            </div>
          )}
        </div>
      </div>
      <Timeline player={player} seats={seats} />
      <PlaybackControls player={player} seat={enlarged} />
    </section>
  );
}
