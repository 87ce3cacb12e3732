import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { newRef } from "../net/refs";
import type { ClubAction, ClubPage, Request } from "../protocol";
import { useActions } from "../tournaments/host/useHostActions";
import { codeOf } from "../tournaments/model/requestQueue";
import { askServer } from "../tournaments/requests";
import { clubRefusal } from "./labels";

interface ShownClub {
  club: ClubPage;
  /** The query that lets this browser read the club, and chooses the season. */
  query: string;
  refetch: () => void;
}

export const ClubContext = createContext<ShownClub | null>(null);

export function useClub() {
  const shown = useContext(ClubContext);
  if (!shown) throw new Error("no club is shown");
  const { club, refetch } = shown;
  const send = (request: Request) => askServer(request, "club_done").then(codeOf).finally(refetch);
  const manage = (action: ClubAction, ref = newRef()) =>
    send({ type: "manage_club", ref, club: club.id, action });
  return { ...shown, isHost: club.host_key !== null, send, manage };
}

export function useClubActions(done?: () => void) {
  return useActions<ClubAction>(useClub().manage, done, clubRefusal);
}
