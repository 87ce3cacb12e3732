import { useLayoutEffect, useState } from "preact/hooks";
import type { Seat } from "../protocol";
import type { Table } from "../state/table";
import { LeadChart } from "./LeadChart";
import { noted, type Sample } from "./lead";

const SPAN_STEP_MS = 15_000;

/** The lead since this viewer came. Give it the game's number as its key. */
export function LiveChart({ table, seats }: { table: Table; seats: readonly Seat[] }) {
  const [samples, setSamples] = useState<readonly Sample[]>([]);
  useLayoutEffect(
    () =>
      table.mirror.subscribe(({ game }) => {
        if (!game) return;
        const sample = { ms: game.ms, scores: game.racers.map(({ score }) => score) };
        setSamples((before) => noted(before, sample));
      }),
    [table],
  );
  const { room, game } = table.mirror.value;
  const ms = Math.max(game?.ms ?? 0, samples[samples.length - 1]?.ms ?? 0);
  // Most games end long before their limit, so the axis grows with the game.
  const grown = SPAN_STEP_MS * (1 + Math.ceil((ms + 1) / SPAN_STEP_MS));
  const spanMs = Math.min(grown, 1000 * room.settings.rules.seconds);
  return <LeadChart seats={seats} samples={samples} untilMs={ms} spanMs={spanMs} />;
}
