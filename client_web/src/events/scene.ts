import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import type { EventSnapshot, EventView, You } from "../protocol";
import { hold } from "./attendance";
import type { Following } from "./model/following";

/** What every part of an event's page reads. */
export interface Scene {
  following: Following;
  event: EventView;
  /** Null in a closed event, and on a screen for an audience. */
  you: You | null;
  /** On a wall or a stream, where nothing can be pressed. */
  isForShow?: boolean;
}

export const SceneContext = createContext<Scene | null>(null);

export function useScene(): Scene & { me: number | undefined; isHost: boolean } {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error("this part belongs inside an event's page");
  return { ...scene, me: scene.you?.entrant?.entrant, isHost: scene.you?.host ?? false };
}

export function useFollowing(id: string): Following | null {
  const [following, setFollowing] = useState<Following | null>(null);
  useLayoutEffect(() => {
    const [held, release] = hold(id);
    setFollowing(held);
    return release;
  }, [id]);
  return following?.id === id ? following : null;
}

/** Null until it has come. A socket reads one page, so a screen may ask for only one. */
export function usePage(following: Following, view: string, page = 0): EventSnapshot | null {
  useLayoutEffect(() => following.look(view, page), [following, view, page]);
  const held = following.page.value;
  return held?.view === view && held.page === page ? held : null;
}
