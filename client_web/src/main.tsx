import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/frame.css";
import "./styles/people.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { guest } from "./guest";
import { reloadWhenOutdated } from "./outdated";
import { router } from "./router";
import { App } from "./screens/App";
import { session } from "./session";
import { language } from "./text/language";
import { theme } from "./theme";
import { visit } from "./visit";
import "./styles/race.css";
import "./styles/board.css";

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.dataset.page = router.route.value.page;
});
router.start();
visit.start();
guest.start();
session.line.start();
reloadWhenOutdated();
const root = document.getElementById("app");
if (root) render(<App />, root);
