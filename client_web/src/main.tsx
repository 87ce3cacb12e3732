import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/frame.css";
import "./styles/people.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/App";
import { reloadWhenOutdated } from "./app/outdated";
import { Embed } from "./app/pages";
import { isEmbed } from "./browser/embed";
import { takeKeyFromAddress } from "./browser/offeredKey";
import { router } from "./browser/router";
import { theme } from "./browser/theme";
import { language } from "./i18n/language";
import { session } from "./net/session";
import { guest } from "./state/guest";
import { roomSubscription } from "./state/roomSubscription";
import { seats } from "./state/seats";
import { startTournaments } from "./tournaments/startup";
import "./race/race.css";
import "./board/board.css";

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.dataset.page = router.route.value.page;
});
if (!isEmbed) {
  router.start();
  router.navigations.subscribe(takeKeyFromAddress);
  roomSubscription.start();
  guest.start();
  seats.start(() => roomSubscription.isRacing.peek());
  roomSubscription.isRacing.subscribe((isRacing) => isRacing && seats.takeBackReady());
  startTournaments();
  reloadWhenOutdated();
}
session.socket.start();
const root = document.getElementById("app");
if (root) render(isEmbed ? <Embed /> : <App />, root);
