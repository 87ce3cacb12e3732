import type { ComponentChildren } from "preact";
import { text } from "../i18n/fairplay";
import type { Evidence, SeatEvidence } from "../protocol";
import "./evidence.css";

/** `children` are the links and buttons under the figures. */
export function MatchEvidence({
  reports,
  seats,
  children,
}: Evidence & { children: ComponentChildren }) {
  const isSeries = seats.some(({ game }) => game > 0);
  return (
    <article class="evidence">
      {seats.map((seat) => (
        <SeatFigures key={`${seat.game} ${seat.player.id}`} seat={seat} isSeries={isSeries} />
      ))}
      {reports.length > 0 && (
        <p>
          <b>{text.reported}</b> {reports.map((reason) => text.reasons[reason]).join(" · ")}
        </p>
      )}
      <div class="actions">{children}</div>
    </article>
  );
}

function SeatFigures({ seat, isSeries }: { seat: SeatEvidence; isSeries: boolean }) {
  const { game, player, moves, median_ms, spread, accuracy, signs } = seat;
  const seconds = (ms: number) => text.seconds((ms / 1000).toFixed(2));
  const figures = [
    [text.moves, moves],
    [text.usualTime, median_ms === null ? "–" : seconds(median_ms)],
    [text.spread, spread === null ? "–" : seconds(spread * Math.max(median_ms ?? 0, 1))],
    [text.accuracy, accuracy === null ? "–" : `${Math.round(accuracy)}%`],
  ];
  return (
    <div>
      <h3>
        <bdi>{player.name}</bdi>
        {isSeries && <small class="muted">{text.game(game + 1)}</small>}
        {signs.map((sign) => (
          <small key={sign} class="sign">
            {text.signs[sign]}
          </small>
        ))}
      </h3>
      <dl>
        {figures.map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
