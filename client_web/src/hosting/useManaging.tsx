import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useScene } from "../events/scene";
import { type Errand, useErrand } from "../events/useErrand";
import { Confirm } from "../parts/Confirm";
import type { Action } from "../protocol";

export interface Managing extends Omit<Errand, "run"> {
  act: (action: Action) => Promise<boolean>;
  /** For what cannot be undone. `question` must be on the page. */
  askFirst: (label: string, warning: string, action: Action) => void;
  question: ComponentChildren;
}

/** A host's actions. A dialog gives `done`, and shows `problem` itself. */
export function useManaging(done?: () => void): Managing {
  const { following } = useScene();
  const { run, ...state } = useErrand(done && "in place");
  const [asked, setAsked] = useState<Parameters<Managing["askFirst"]> | null>(null);
  const act = async (action: Action) => {
    const isDone = await run(() => following.manage(action));
    if (isDone) done?.();
    return isDone;
  };
  const question = asked && (
    <Confirm
      action={asked[0]}
      warning={asked[1]}
      act={() => act(asked[2])}
      close={() => setAsked(null)}
    />
  );
  return { ...state, act, askFirst: (...asking) => setAsked(asking), question };
}
