import { signal } from "@preact/signals";
import type { ComponentChildren, ComponentType } from "preact";
import { readStorage, writeStorage } from "../browser/storage";
import { useScreenOn } from "../browser/wakeLock";
import { titleOf } from "../games";
import { seatName } from "../i18n/names";
import { text as result } from "../i18n/result";
import { text } from "../i18n/seats";
import { MOST_SEATS } from "../model/replica";
import { guestId, session } from "../net/session";
import type { BackgroundSeat } from "../state/backgroundSeat";
import { isUnderWay, seats } from "../state/seats";
import { IconButton, PageLink } from "./buttons";
import { Icon, type IconName } from "./Icon";
import "./reminders.css";

/** Set by the tournaments' code, which loads only for a guest who needs it. */
export const tournamentReminders = signal<ComponentType | null>(null);

/** The way back to each of the guest's rooms and tournaments, and the operator's notice. */
export function Reminders({ onlyNotice = false }: { onlyNotice?: boolean }) {
  const Tournaments = onlyNotice ? null : tournamentReminders.value;
  const shown = onlyNotice ? [] : seats.shown.value;
  return (
    <div class="reminders">
      {shown.map((seat) => (
        <RoomReminder key={seat.id} seat={seat} />
      ))}
      {Tournaments && <Tournaments />}
      <ServerNotice />
    </div>
  );
}

const READ_NOTICE = "read-notice";
/** A notice is known by its end, so the same words show again when they are posted again. */
const readNotice = signal(readStorage(READ_NOTICE));

function ServerNotice() {
  const notice = session.notice.value;
  if (!notice || readNotice.value === `${notice.until}`) return null;
  const close = () => {
    readNotice.value = `${notice.until}`;
    writeStorage(READ_NOTICE, readNotice.value);
  };
  return (
    <aside class="reminder server-notice" aria-label={text.notice}>
      <p role="alert" dir="auto">
        {notice.text}
      </p>
      <IconButton icon="cross" label={text.understood} press={close} />
    </aside>
  );
}

interface ReminderProps {
  name: string;
  to: string;
  icon: IconName;
  title: string;
  detail: string;
  isUrgent: boolean;
  close?: { label: string; press: () => void } | undefined;
  children?: ComponentChildren;
}

export function Reminder(props: ReminderProps) {
  return (
    <aside class={props.isUrgent ? "reminder urgent" : "reminder"} aria-label={props.name}>
      <PageLink to={props.to}>
        <Icon name={props.icon} />
        <span>
          <b>{props.title}</b>
          <small>{props.detail}</small>
        </span>
        {props.children}
      </PageLink>
      {props.close && <IconButton icon="cross" {...props.close} />}
    </aside>
  );
}

function RoomReminder({ seat }: { seat: BackgroundSeat }) {
  const room = seat.room.value;
  const isOn = room ? isUnderWay(room) : seat.hasStarted.value;
  const others = room?.seats.filter(({ player }) => player.id !== guestId.value) ?? [];
  const invite = room?.rematch && seat.invite;
  const asking = others.find(({ rematch }) => rematch);
  const place = isOn ? "match" : room?.phase === "finished" ? "result" : "lobby";
  const summary =
    room &&
    [titleOf(room.settings.rules), ...others.slice(0, MOST_SEATS.small).map(seatName)].join(" · ");
  useScreenOn(room?.phase === "lobby");
  return (
    <Reminder
      name={text.yourRoom}
      to={invite ? `/join/${invite}` : `/room/${seat.id}`}
      icon="play"
      title={invite ? result.goToRematch : text.backTo[place]}
      detail={asking ? result.news.wants(seatName(asking)) : (summary ?? text.elsewhere)}
      isUrgent={isOn || asking !== undefined}
      close={room && !isOn ? { label: text.leave, press: () => seat.leave() } : undefined}
    />
  );
}
