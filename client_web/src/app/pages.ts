import { type ComponentType, h } from "preact";
import { lazyPage } from "../components/loading";
import { HomePage } from "../home/HomePage";
import { SeekPage } from "../matchmaking/SeekPage";
import { JoinPage, RoomPage } from "./RoomPage";

/** `parts` is the rest of the path. */
type Page = ComponentType<{ parts: string[] }>;

const Replay: Page = lazyPage(async () => (await import("../replay/ReplayPage")).ReplayPage);
const Analysis: Page = lazyPage(
  async () => (await import("../replay/analysis/AnalysisPage")).AnalysisPage,
);
const Me: Page = lazyPage(async () => (await import("../players/PlayerPage")).MePage);
const Account: Page = lazyPage(async () => (await import("../account/AccountPage")).AccountPage);

export const Embed = lazyPage(
  async () => (await import("../tournaments/display/EmbedPage")).EmbedPage,
  "bare",
);

/** Keyed by the first part of the path. The server must serve the client on these paths too. */
export const PAGES: Record<string, Page> = {
  "": HomePage,
  join: JoinPage,
  room: RoomPage,
  seek: SeekPage,
  player: lazyPage(async () => (await import("../players/PlayerPage")).PlayerPage),
  me: (props) => h(props.parts[0] === "account" ? Account : Me, props),
  leaderboard: lazyPage(async () => (await import("../players/LeaderboardPage")).LeaderboardPage),
  watch: lazyPage(async () => (await import("../watch/WatchPage")).WatchPage),
  stream: lazyPage(async () => (await import("./StreamPage")).StreamPage, "bare"),
  replay: (props) => h(props.parts[1] === "analysis" ? Analysis : Replay, props),
  events: lazyPage(async () => (await import("../clubs/OverviewPage")).OverviewPage),
  club: lazyPage(async () => (await import("../clubs/ClubPage")).ClubPage),
  clubs: lazyPage(async () => (await import("../clubs/Settings")).NewClubPage),
  event: lazyPage(async () => (await import("./TournamentPage")).TournamentPage),
  host: lazyPage(async () => (await import("../tournaments/host/HostPage")).HostPage),
  daily: lazyPage(async () => (await import("../solo/daily/DailyPage")).DailyPage),
  solo: lazyPage(async () => (await import("../solo/SoloPage")).SoloPage),
  admin: lazyPage(async () => (await import("../admin/AdminPage")).AdminPage),
  ghost: lazyPage(async () => (await import("../replay/GhostPage")).GhostPage),
};
