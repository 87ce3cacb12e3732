import { batch, signal } from "@preact/signals";
import { isEmbed } from "./embed";

/** `/room/abc` is the page `room` with the parts `["abc"]`. The home page's name is empty. */
interface Route {
  page: string;
  parts: string[];
}

export function routeOf(path: string): Route {
  const [, page = "", ...rest] = path.split("/");
  // A link copied from a chat often has trailing punctuation or words.
  const parts = rest.filter(Boolean).map((part) => part.match(/^[\w-]{0,64}/)?.[0] ?? "");
  return { page, parts };
}

type HistoryMethod = "pushState" | "replaceState";

/** Keeps the current route in step with the browser's address and history. */
class Router {
  readonly route = signal(routeOf(location.pathname));
  /** Counts navigations. Each one takes the page's socket out of its room or queue. */
  readonly navigations = signal(0);

  start(): void {
    // A browser would scroll before a list has loaded, and away from the way back to a match.
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => this.onNavigated());
  }

  go(path: string, how: HistoryMethod = "pushState"): void {
    if (isEmbed) {
      open(path, "_blank", "noopener");
      return;
    }
    this.write(how, null, path);
    this.onNavigated();
  }

  /** Changes the address without counting as a navigation, so the socket stays in its room. */
  rewrite(
    path: string,
    how: HistoryMethod = "replaceState",
    state: object | null = history.state,
  ): void {
    // A frame shares its history with the site around it, and could not load another address.
    if (!isEmbed) this.write(how, state, path);
    this.route.value = routeOf(isEmbed ? path : location.pathname);
  }

  /** The entry that is left keeps its scroll position, for `restoreScroll`. */
  private write(how: HistoryMethod, state: object | null, path: string): void {
    if (how === "pushState") history.replaceState({ ...history.state, scrollY }, "");
    history[how]({ ...state, scrollY: 0 }, "", path);
  }

  private onNavigated(): void {
    batch(() => {
      this.route.value = routeOf(location.pathname);
      this.navigations.value++;
    });
  }
}

export const router = new Router();

/** Reloads at most once for each cause: during an upgrade, a reload may get the old page again. */
export function reloadOnce(cause: string): void {
  const tried: string[] = history.state?.reloadedFor ?? [];
  if (tried.includes(cause)) return;
  history.replaceState({ ...history.state, reloadedFor: [...tried, cause] }, "");
  location.reload();
}
