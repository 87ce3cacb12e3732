import { Button, PageLink } from "../components/buttons";
import { seatName } from "../i18n/names";
import { text } from "../i18n/result";
import { rematchStatuses, roomLike } from "../model/rematch";
import type { Seat } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import { roomSubscription } from "../state/roomSubscription";

const isGuest = (seat: Seat | undefined) => seat?.level === null && !seat.ghost;

export function RematchStatusLine({ store }: { store: RoomStore }) {
  const { room, presence } = store.replica.value;
  const all = rematchStatuses(room.seats, presence);
  const isAsked = all.some((status, seat) => status === "wants" && isGuest(room.seats[seat]));
  const news = all.flatMap((status, seat) => {
    const taken = room.seats[seat];
    const isNews = status !== "undecided" || (isAsked && isGuest(taken));
    return taken && isNews && seat !== store.seat.value ? text.news[status](seatName(taken)) : [];
  });
  const guests = all.filter((_, seat) => isGuest(room.seats[seat]));
  const hasTwo = guests.filter((status) => status === "wants").length >= 2;
  if (hasTwo && guests.includes("undecided")) news.push(text.startsAnyway);
  return (
    <p class="muted rematch-status" role="status">
      {!room.closed && !room.event && news.join(" ")}
    </p>
  );
}

export function Rematch({ store, isMain }: { store: RoomStore; isMain: boolean }) {
  const { room, presence, invite } = store.replica.value;
  const mine = store.ownSeat.value;
  const variant = isMain ? "primary" : "";
  if (room.event) {
    return (
      <PageLink to={`/event/${room.event}`} class={`button ${variant}`}>
        {text.backToTournament}
      </PageLink>
    );
  }
  if (room.rematch) {
    // A player who did not answer in time needs the invite to take the seat that they left free.
    const seatBy = mine && (invite ?? roomSubscription.invite);
    const go = () =>
      roomSubscription.enter({ type: "join", room: room.rematch, invite: seatBy }, "pushState");
    return (
      <Button variant={variant} press={go}>
        {text.goToRematch}
      </Button>
    );
  }
  if (!mine) return null;
  const all = rematchStatuses(room.seats, presence);
  const isWaiting = mine.rematch === true || store.pending.request.value?.type === "rematch";
  // Without an invite, nobody can take the seat of a player who has left.
  const isOff = room.closed || (!invite && all.includes("left"));
  const { ghostRace } = roomSubscription;
  const hasGhost = room.seats.some(({ ghost }) => ghost);
  if (isOff && (room.rated || (hasGhost && !ghostRace))) return null;
  const openNewRoom = () => {
    // Otherwise a rival who comes back would start a rematch against an absent player.
    store.pending.cancel();
    if (!room.closed) store.send({ type: "rematch", want: false });
    roomSubscription.openRoom(...(hasGhost && ghostRace ? [ghostRace] : roomLike(room)));
  };
  const isKeptWaiting =
    mine.rematch && room.seats.some((seat) => isGuest(seat) && seat.rematch === null);
  return (
    <>
      {!isOff && (
        <Button
          variant={variant}
          isDisabled={isWaiting}
          press={() => store.pending.start({ type: "rematch", want: true })}
        >
          {isWaiting ? text.waiting : room.rated ? text.unratedRematch : text.rematch}
        </Button>
      )}
      {(isOff || (isKeptWaiting && !room.rated)) && (
        <Button variant={isOff ? variant : ""} press={openNewRoom}>
          {hasGhost ? text.rematch : text.newRoom}
        </Button>
      )}
    </>
  );
}
