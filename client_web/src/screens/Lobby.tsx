import { useEffect, useState } from "preact/hooks";
import { fitScreen, isCramped, type Size } from "../board/fit";
import { lookOf, shapeOf } from "../games";
import { Frame } from "../parts/Frame";
import type { Table } from "../table";
import { counted } from "../text/units";
import { visit } from "../visit";
import { Invite } from "./Invite";
import { Seats } from "./Seats";
import { SettingsForm } from "./SettingsForm";

export function Lobby({ table }: { table: Table }) {
  const { room, invite, presence } = table.mirror.value;
  const { settings } = room;
  const look = lookOf(settings.rules.game);
  const cramped = room.seats.filter((_, seat) => presence.cramped[seat]);
  const screen = useScreen();
  const turnsGravity =
    fitScreen(shapeOf(settings.rules, screen), screen).turned && settings.rules.gravity !== "none";
  useFitReport(table, screen);
  return (
    <Frame title={look.title} class="lobby">
      <header>
        <h1>{look.title}</h1>
        <p class="aside">
          {look.board(settings.rules)}. {look.goal(settings.rules)}.
          {settings.first_to > 1 && ` First to ${settings.first_to} games.`}
          {turnsGravity && " The board will be turned to fit this screen, so down is to the right."}
          {room.chosen_seed && " The host chose the seed, and may know the board."}
        </p>
      </header>
      <section class="card" aria-label="Seats">
        {invite && <Invite invite={invite} />}
        <Seats table={table} />
        {cramped.length > 0 && (
          <p class="warning">
            The tiles will be small on the screen of{" "}
            {cramped.map(({ player }) => player.name).join(", ")}. A smaller board would be fairer.
          </p>
        )}
        <ReadyButton table={table} />
        {presence.watchers > 0 && <p class="aside">{counted(presence.watchers, "spectator")}</p>}
      </section>
      <SettingsForm table={table} />
    </Frame>
  );
}

function ReadyButton({ table }: { table: Table }) {
  const { room } = table.mirror.value;
  const mine = room.seats[table.seat.value ?? -1];
  const free = room.settings.seats - room.seats.length;
  if (!mine) {
    return free > 0 && visit.invite ? (
      <button
        type="button"
        class="button primary"
        onClick={() => table.send({ type: "join", room: room.id, invite: visit.invite })}
      >
        Take the free seat
      </button>
    ) : (
      <p class="aside">You are watching. The race starts when the players are ready.</p>
    );
  }
  return (
    <button
      type="button"
      class={mine.ready ? "button large" : "button large primary"}
      onClick={() => table.send({ type: "ready", ready: !mine.ready })}
    >
      {mine.ready ? "Not ready after all" : "Ready"}
    </button>
  );
}

function useScreen(): Size {
  const measure = () => ({ width: innerWidth, height: innerHeight });
  const [screen, setScreen] = useState(measure);
  useEffect(() => {
    const resized = () => setScreen(measure());
    addEventListener("resize", resized);
    return () => removeEventListener("resize", resized);
  }, []);
  return screen;
}

/** Tells the room whether its board suits this screen, so that the host can change it. */
function useFitReport(table: Table, screen: Size): void {
  const { room, presence } = table.mirror.value;
  const cramped = isCramped(shapeOf(room.settings.rules, screen), screen);
  const reported = presence.cramped[table.seat.value ?? -1];
  useEffect(() => {
    if (reported !== undefined && reported !== cramped) table.send({ type: "fit", cramped });
  }, [table, cramped, reported]);
}
