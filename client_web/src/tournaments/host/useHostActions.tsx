import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../../components/Confirm";
import type { Action } from "../../protocol";
import { useTournament } from "../context";
import { type RequestState, useRequest } from "../requests";

export interface HostActions extends Omit<RequestState, "run"> {
  act: (action: Action) => Promise<boolean>;
  /** Asks before an action that cannot be undone. `confirmation` must be rendered. */
  confirmFirst: (label: string, warning: string, action: Action) => void;
  confirmation: ComponentChildren;
}

/** Runs a host's actions. A dialog passes `done`, and shows `problem` itself. */
export function useHostActions(done?: () => void): HostActions {
  const { subscription } = useTournament();
  const { run, ...state } = useRequest(done && "in place");
  const [asked, setAsked] = useState<Parameters<HostActions["confirmFirst"]> | null>(null);
  const act = async (action: Action) => {
    const isDone = await run(() => subscription.manage(action));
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
