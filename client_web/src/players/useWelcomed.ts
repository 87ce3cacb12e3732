import { useRef } from "preact/hooks";
import { tell } from "../browser/notice";
import { session } from "../net/session";
import { useMessages } from "../net/useMessages";
import type { Request, Welcome } from "../protocol";
import { errors } from "../text/errors";

/** For a request that `welcome` answers. An error or a dropped line ends the wait. */
export function useWelcomed(done: (welcome: Welcome) => void): (request: Request) => void {
  const isWaiting = useRef(false);
  useMessages((message, isGreeting) => {
    if (!isWaiting.current || (message.type !== "welcome" && message.type !== "error")) return;
    isWaiting.current = false;
    if (isGreeting) tell(errors.unavailable);
    else if (message.type === "welcome") done(message);
  });
  return (request) => {
    isWaiting.current = true;
    session.send(request);
  };
}
