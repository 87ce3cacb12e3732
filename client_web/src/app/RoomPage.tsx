import { useEffect } from "preact/hooks";
import { useTitle } from "../browser/useTitle";
import { lookOf } from "../games";
import { Lobby } from "../lobby/Lobby";
import { Door } from "../parts/Door";
import { lazyPage } from "../parts/lazyPage";
import { Matched } from "../quick/Matched";
import { Race } from "../race/Race";
import type { Table } from "../state/table";
import { useEntry } from "../state/useEntry";
import { visit } from "../state/visit";
import { seatName } from "../text/names";

const spectating = () => import("../watch/Spectator");
const Spectator = lazyPage(async () => (await spectating()).Spectator, "bare");

export function RoomPage({ parts: [room = ""] }: { parts: string[] }) {
  useEntry({ type: "join", room });
  return <RoomView />;
}

export function JoinPage({ parts: [invite = ""] }: { parts: string[] }) {
  useEntry({ type: "join", invite }, "replaceState");
  return <Door />;
}

/** The room that the page has entered, in whatever phase it is. */
function RoomView() {
  const table = visit.table.value;
  const isSpectator = table?.seat.value === null;
  // While still in the lobby, so that the countdown is not missed.
  useEffect(() => {
    if (isSpectator) spectating().catch(console.warn);
  }, [isSpectator]);
  if (!table) return <Door />;
  const { room, invite } = table.mirror.value;
  if (room.phase !== "lobby") return <TitledRace table={table} />;
  // Where the server gave out the seats, there is nothing to set up.
  const isPaired = !invite && room.seats[table.seat.value ?? -1]?.ready;
  return isPaired ? <Matched room={room} /> : <Lobby key={table.id} table={table} />;
}

function TitledRace({ table }: { table: Table }) {
  const { settings, seats } = table.mirror.value.room;
  useTitle([lookOf(settings.rules.game).title, ...seats.map(seatName)].join(" · "));
  return table.seat.value === null ? <Spectator table={table} /> : <Race table={table} />;
}
