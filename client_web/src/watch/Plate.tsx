import type { ComponentChildren } from "preact";
import { Name } from "../parts/Name";
import { Token } from "../race/Token";
import { text as race } from "../text/race";
import type { Contender, Contest } from "./contest";

interface Props {
  contest: Contest;
  contender: Contender;
  leads: boolean;
  children?: ComponentChildren;
}

/** A seat's name, its games won and its score, on one line. */
export function Plate({ contest, contender, leads, children }: Props) {
  const { seat, score, moves, wins } = contender;
  const { goal_score, goal_moves, settings } = contest;
  return (
    <div class={goal_moves === null ? "plate" : "plate counts-moves"}>
      <Token seat={seat} leads={leads} />
      <Name seat={seat} isMe={false} />
      {settings.first_to > 1 && <Wins won={wins} needed={settings.first_to} />}
      {goal_moves !== null && <small class="moves-left">{race.left(goal_moves - moves)}</small>}
      {children}
      <span class="score">
        <b key={score}>{score}</b>
        {goal_score !== null && <small> / {goal_score}</small>}
      </span>
    </div>
  );
}

const MOST_PIPS = 4;

function Wins({ won, needed }: { won: number; needed: number }) {
  if (needed > MOST_PIPS) return <small class="wins">{race.wins(won)}</small>;
  return (
    <span class="wins" role="img" aria-label={race.wins(won)}>
      {Array.from({ length: needed }, (_, game) => (
        <i key={game} class={game < won ? "won" : ""} />
      ))}
    </span>
  );
}
