import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { text } from "../i18n/clubs";
import { text as termsText } from "../i18n/terms";
import { newRef } from "../net/refs";
import { session } from "../net/session";
import type { ClubAction, ClubPage, ErrorCode, Message, Request } from "../protocol";
import { useActions } from "../tournaments/host/useHostActions";
import { RequestQueue } from "../tournaments/model/requestQueue";
import { refusalText } from "../tournaments/requests";

const queue = new RequestQueue((request) => session.send(request));

session.listen((message, isHandshake) => {
  if (message.type === "welcome") queue.resend();
  // `club_found` goes on to the listener that opens the club.
  return !isHandshake && queue.receive(message) && message.type === "error";
});

/** Sends a request until it is answered. `ref` must stay the same for a second try. */
export function ask(request: Request, ref = newRef()): Promise<Message> {
  const answer =
    request.type === "create_club" ? "club_found" : "peek" in request ? "key_holder" : "club_done";
  return queue.run(
    { ...request, ref },
    (message) => message.type === answer && (message.type !== "club_done" || message.ref === ref),
  );
}

/** Returns the error code if the request is refused. */
export async function change(request: Request, ref?: string): Promise<ErrorCode | null> {
  const answer = await ask(request, ref);
  return answer.type === "error" ? answer.code : null;
}

export function clubRefusal(code: ErrorCode): string {
  const own: Partial<Record<ErrorCode, string>> = text.refusals;
  return own[code] ?? refusalText(code);
}

/** For a request whose only key is the operator's. */
export function hostingRefusal(code: ErrorCode): string {
  return code === "bad_key" ? termsText.wrongKey : clubRefusal(code);
}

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
  const send = async (request: Request, ref?: string) => {
    const code = await change(request, ref);
    refetch();
    return code;
  };
  const manage = (action: ClubAction, ref = newRef()) =>
    send({ type: "manage_club", ref, club: club.id, action }, ref);
  return { ...shown, isHost: club.host_key !== null, send, manage };
}

export function useClubActions(done?: () => void) {
  return useActions<ClubAction>(useClub().manage, done, clubRefusal);
}
