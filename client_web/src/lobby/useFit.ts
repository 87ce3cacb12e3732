import { useEffect, useState } from "preact/hooks";
import { fitScreen, isCramped, type Size } from "../board/fit";
import { useWindowEvents } from "../browser/useWindowEvents";
import { shapeOf } from "../games";
import type { Table } from "../state/table";
import { isInReach } from "../state/visit";

/** Tells the room whether its board suits this screen, so that the host can change it. */
export function useFit(table: Table): { turnsGravity: boolean } {
  const { room, presence } = table.mirror.value;
  const { rules } = room.settings;
  const screen = useScreen();
  const shape = shapeOf(rules, screen);
  const cramped = isCramped(shape, screen);
  const reported = presence.cramped[table.seat.value ?? -1];
  const isNews = reported !== undefined && reported !== cramped && isInReach(table);
  useEffect(() => {
    if (isNews) table.send({ type: "fit", cramped });
  }, [table, cramped, isNews]);
  return { turnsGravity: fitScreen(shape, screen).turned && (rules.gravity ?? "none") !== "none" };
}

function useScreen(): Size {
  const measure = () => ({ width: innerWidth, height: innerHeight });
  const [screen, setScreen] = useState(measure);
  useWindowEvents(["resize"], () => setScreen(measure()));
  return screen;
}
