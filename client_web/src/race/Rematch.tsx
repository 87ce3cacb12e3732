import { roomLike, stances } from "../model/rematch";
import { Button } from "../parts/Button";
import { PageLink } from "../parts/PageLink";
import type { Table } from "../state/table";
import { visit } from "../state/visit";
import { seatName } from "../text/names";
import { text } from "../text/result";

export function RematchNews({ table }: { table: Table }) {
  const { room, presence } = table.mirror.value;
  const news = stances(room.seats, presence).flatMap((stance, seat) => {
    const taken = room.seats[seat];
    const isNews = taken && stance !== "undecided" && seat !== table.seat.value;
    return isNews ? text.news[stance](seatName(taken)) : [];
  });
  return (
    <p class="aside news" role="status">
      {!room.closed && !room.event && news.join(" ")}
    </p>
  );
}

export function Rematch({ table }: { table: Table }) {
  const { room, presence, invite } = table.mirror.value;
  const mine = room.seats[table.seat.value ?? -1];
  const look = room.rated ? "" : "primary";
  if (room.event) {
    return (
      <PageLink to={`/event/${room.event}`} class={`button ${look}`}>
        {text.backToEvent}
      </PageLink>
    );
  }
  if (room.rematch) {
    return (
      <PageLink to={`/room/${room.rematch}`} class={`button ${look}`}>
        {text.goToRematch}
      </PageLink>
    );
  }
  if (!mine) return null;
  const all = stances(room.seats, presence);
  const isWaiting = mine.rematch === true || table.wish.request.value?.type === "rematch";
  // Strangers have no invite, so nobody could take the seat of one who has left.
  const isOff = room.closed || (!invite && all.includes("left"));
  if (isOff && room.rated) return null;
  if (isOff || (isWaiting && all.includes("away") && !room.rated)) {
    const moveOn = () => {
      // Or a rival who comes back would get a rematch against an empty chair.
      table.wish.drop();
      if (!room.closed) table.send({ type: "rematch", want: false });
      visit.openRoom(...roomLike(room));
    };
    return (
      <Button look={look} press={moveOn}>
        {text.newRoom}
      </Button>
    );
  }
  return (
    <Button
      look={look}
      isOff={isWaiting}
      press={() => table.wish.make({ type: "rematch", want: true })}
    >
      {isWaiting ? text.waiting : room.rated ? text.unratedRematch : text.rematch}
    </Button>
  );
}
