import type { ComponentType } from "preact";
import { HomePage } from "../home/HomePage";
import { lazyPage } from "../parts/lazyPage";
import { SeekPage } from "../quick/SeekPage";
import { JoinPage, RoomPage } from "./RoomPage";

/** `parts` is the rest of the path. */
export type Page = ComponentType<{ parts: string[] }>;

/** By the first part of the path. The server must serve the client there too. */
export const PAGES: Record<string, Page> = {
  "": HomePage,
  join: JoinPage,
  room: RoomPage,
  seek: SeekPage,
  player: lazyPage(async () => (await import("../players/PlayerPage")).PlayerPage),
  me: lazyPage(async () => (await import("../players/PlayerPage")).MePage),
  leaderboard: lazyPage(async () => (await import("../players/LeaderboardPage")).LeaderboardPage),
  watch: lazyPage(async () => (await import("../watch/WatchPage")).WatchPage),
  stream: lazyPage(async () => (await import("./StreamPage")).StreamPage, "bare"),
  replay: lazyPage(async () => (await import("../replay/ReplayPage")).ReplayPage),
  events: lazyPage(async () => (await import("../events/EventsPage")).EventsPage),
  event: lazyPage(async () => (await import("./EventPage")).EventPage),
  host: lazyPage(async () => (await import("../hosting/HostPage")).HostPage),
  ghost: lazyPage(async () => (await import("../replay/GhostPage")).GhostPage),
};
