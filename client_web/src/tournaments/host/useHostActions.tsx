import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../../components/Confirm";
import type { Action, ErrorCode } from "../../protocol";
import { useTournament } from "../context";
import { type RequestState, useRequest } from "../requests";

export interface HostActions<Asked = Action> extends Omit<RequestState, "run"> {
  act: (action: Asked) => Promise<boolean>;
  /** Asks before an action that cannot be undone. `confirmation` must be rendered. */
  confirmFirst: (label: string, warning: string, action: Asked) => void;
  confirmation: ComponentChildren;
}

/** Runs a host's actions. A dialog passes `done`, and shows `problem` itself. */
export function useHostActions(done?: () => void): HostActions {
  const { subscription } = useTournament();
  return useActions((action: Action) => subscription.manage(action), done);
}

export function useActions<Asked>(
  send: (action: Asked) => Promise<ErrorCode | null>,
  done?: () => void,
  inWords?: (code: ErrorCode) => string,
): HostActions<Asked> {
  const { run, ...state } = useRequest(done && "in place", inWords);
  const [asked, setAsked] = useState<Parameters<HostActions<Asked>["confirmFirst"]> | null>(null);
  const act = async (action: Asked) => {
    const isDone = await run(() => send(action));
    if (isDone) done?.();
    return isDone;
  };
  const confirmation = asked && (
    <Confirm
      action={asked[0]}
      warning={asked[1]}
      act={() => act(asked[2])}
      close={() => setAsked(null)}
    />
  );
  return { ...state, act, confirmFirst: (...asking) => setAsked(asking), confirmation };
}
