import { render } from "preact";
import { reloadWhenOutdated } from "./outdated";
import { router } from "./router";
import { App } from "./screens/App";
import { session } from "./session";
import { language } from "./text/language";
import { visit } from "./visit";
import "./styles/theme.css";
import "./styles/pages.css";
import "./styles/lobby.css";
import "./styles/race.css";
import "./styles/board.css";

language.subscribe((tag) => {
  document.documentElement.lang = tag;
});
router.start();
visit.start();
session.line.start();
reloadWhenOutdated();
const root = document.getElementById("app");
if (root) render(<App />, root);
