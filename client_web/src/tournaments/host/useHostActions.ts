import type { Action, ErrorCode } from "../../protocol";
import { useTournament } from "../context";
import { useRequest } from "../requests";

export function useHostActions(done?: () => void) {
  const { subscription } = useTournament();
  return useActions((action: Action) => subscription.manage(action), done);
}

/**
 * Runs a host's actions, in a tournament or a club. A dialog passes `done`, and shows `problem`
 * itself. An action can name what follows it in place of `done`.
 */
export function useActions<Asked>(
  send: (action: Asked) => Promise<ErrorCode | null>,
  done?: () => void,
  inWords?: (code: ErrorCode) => string,
) {
  const { run, ...state } = useRequest(done && "in place", inWords);
  const act = async (action: Asked, next = done) => {
    if (await run(() => send(action))) next?.();
  };
  return { ...state, act };
}
