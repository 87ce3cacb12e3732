import type { ComponentType } from "preact";
import { Home } from "./home/Home";
import { lazyPage } from "./parts/lazyPage";
import { SeekPage } from "./quick/Seek";
import { JoinPage, RoomPage } from "./screens/RoomPage";

/** `parts` is the rest of the path. */
export type Page = ComponentType<{ parts: string[] }>;

/** By the first part of the path. The server must serve the client there too. */
export const PAGES: Record<string, Page> = {
  "": Home,
  join: JoinPage,
  room: RoomPage,
  seek: SeekPage,
  player: lazyPage(async () => (await import("./players/Player")).PlayerPage),
  me: lazyPage(async () => (await import("./players/Player")).MePage),
  leaderboard: lazyPage(async () => (await import("./players/Leaderboard")).LeaderboardPage),
  watch: lazyPage(async () => (await import("./watch/WatchPage")).WatchPage),
  stream: lazyPage(async () => (await import("./watch/stream/StreamPage")).StreamPage, "bare"),
  replay: lazyPage(async () => (await import("./replay/ReplayPage")).ReplayPage),
  events: lazyPage(async () => (await import("./events/EventsPage")).EventsPage),
  event: lazyPage(async () => (await import("./events/EventPage")).EventPage),
  host: lazyPage(async () => (await import("./hosting/HostPage")).HostPage),
  ghost: lazyPage(async () => (await import("./replay/GhostPage")).GhostPage),
};
