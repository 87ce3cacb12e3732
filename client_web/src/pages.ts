import type { ComponentType } from "preact";
import { lazyPage } from "./parts/lazyPage";
import { Home } from "./screens/Home";
import { JoinPage, RoomPage } from "./screens/RoomPage";

/** `parts` is the rest of the path. */
export type Page = ComponentType<{ parts: string[] }>;

/** By the first part of the path. The server must serve the client there too. */
export const PAGES: Record<string, Page> = {
  "": Home,
  join: JoinPage,
  room: RoomPage,
  leaderboard: lazyPage(async () => (await import("./ratings/Leaderboard")).LeaderboardPage),
};
