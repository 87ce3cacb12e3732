/** What a small and a large room's lobby both do about the visitor's own seat. */

import { useEffect, useRef, useState } from "preact/hooks";
import { fitScreen, isCramped } from "../board/fit";
import { windowSize } from "../browser/dom";
import { useWindowEvents } from "../browser/hooks";
import { showNotice } from "../browser/notice";
import { Button, PageLink } from "../components/buttons";
import { shapeOf } from "../games";
import { text } from "../i18n/lobby";
import { text as seats } from "../i18n/seats";
import { useMessages } from "../net/session";
import type { RoomStore } from "../state/roomStore";
import { isReachable, roomSubscription } from "../state/roomSubscription";

/** `watching` is said where there is no seat to take. */
export function TakeSeat({ store, watching }: { store: RoomStore; watching: string }) {
  const { room } = store.replica.value;
  const { invite } = roomSubscription;
  const hasAsked = useRef(false);
  useMessages((message) => {
    if (message.type !== "snapshot" || !hasAsked.current) return;
    hasAsked.current = false;
    if (!message.room.seats.some(({ player }) => player.id === store.me)) showNotice(text.noSeat);
  });
  if (!invite || room.access.locked || room.seats.length >= room.settings.seats) {
    return <p class="muted">{invite && room.access.locked ? text.lockedOut : watching}</p>;
  }
  const ask = () => {
    hasAsked.current = true;
    store.send({ type: "join", room: room.id, invite });
  };
  return (
    <Button variant="large primary" press={ask}>
      {text.takeSeat}
    </Button>
  );
}

export function LeaveRoom() {
  return (
    <PageLink to="/" class="button small" before={() => roomSubscription.leave()}>
      {seats.leave}
    </PageLink>
  );
}

/** Tells the room whether its board suits this screen, so that the host can change it. */
export function useFit(store: RoomStore): { turnsGravity: boolean } {
  const { room, presence } = store.replica.value;
  const { rules } = room.settings;
  const [screen, setScreen] = useState(windowSize);
  useWindowEvents(["resize"], () => setScreen(windowSize()));
  const shape = shapeOf(rules, screen);
  const cramped = isCramped(shape, screen);
  const reported = presence.cramped[store.seat.value ?? -1];
  const needsReport = reported !== undefined && reported !== cramped && isReachable(store);
  useEffect(() => {
    if (needsReport) store.send({ type: "fit", cramped });
  }, [store, cramped, needsReport]);
  const hasGravity = "gravity" in rules && rules.gravity !== "none";
  return { turnsGravity: hasGravity && fitScreen(shape, screen).turned };
}
