import { titleOf } from "../games";
import { keyOf, QUEUES } from "../games/queues";
import { text } from "../i18n/fairplay";
import { useJson } from "../net/useJson";
import type { Needs, OwnStanding, Profile } from "../protocol";
import "./fairplay.css";

/** On a guest's own profile: why their ratings and places are not what results alone would give. */
export function Standing({ profile }: { profile: Profile }) {
  const { data } = useJson<OwnStanding>("/api/standing");
  if (!data) return null;
  const refund = Object.values(data.refunds).reduce((sum, points) => sum + points, 0);
  const limits = Object.values(data.limits);
  const unplaced = QUEUES.flatMap((queue) => {
    const needs = data.needs[keyOf(queue)];
    return needs && profile.games[keyOf(queue)] && needsText(needs) ? [{ queue, needs }] : [];
  });
  if (!hiddenText(data) && refund + limits.length + unplaced.length === 0) return null;
  return (
    <section class="card own-standing" aria-label={text.standing}>
      <header class="spread">
        <h2>{text.standing}</h2>
        <small class="muted">{text.onlyYou}</small>
      </header>
      {hiddenText(data) && <p class="warning">{hiddenText(data)}</p>}
      {refund > 0 && <p>{text.refunded(refund)}</p>}
      {unplaced.map(({ queue, needs }) => (
        <p key={keyOf(queue)}>
          <b>{titleOf(queue)}</b> · {needsText(needs)}
        </p>
      ))}
      {unplaced.some(({ needs }) => needs.opponents > 0) && <p class="muted">{text.established}</p>}
      {[...new Set(limits)].map((limit) => (
        <p key={limit}>
          {text.limited(limits.filter((each) => each === limit).length)}{" "}
          <span class="muted">{text.limits[limit]}</span>
        </p>
      ))}
    </section>
  );
}

/** Why the guest is on no leaderboard, or null. */
export function hiddenText({ marked, held }: OwnStanding): string | null {
  if (marked) return text.marked;
  return held.length > 0 ? text.held : null;
}

export function needsText({ games, opponents }: Needs): string | null {
  if (opponents === 0) return games > 0 ? text.needsGames(games) : null;
  return games > 0 ? text.needsBoth(games, opponents) : text.needsOpponents(opponents);
}
