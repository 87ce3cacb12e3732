import { batch, signal } from "@preact/signals";
import { routeOf } from "./route";

type How = "pushState" | "replaceState";

/** The address bar. */
class Router {
  readonly route = signal(routeOf(location.pathname));
  /** Counts the times that the player has gone somewhere. Each leaves any room, queue or event. */
  readonly arrivals = signal(0);

  start(): void {
    addEventListener("popstate", () => this.arrive());
  }

  go(path: string, how: How = "pushState"): void {
    history[how](null, "", path);
    this.arrive();
  }

  /** Changes the address, and leaves the socket where it is. */
  rewrite(path: string, how: How = "replaceState", state: unknown = history.state): void {
    history[how](state, "", path);
    this.route.value = routeOf(location.pathname);
  }

  private arrive(): void {
    batch(() => {
      this.route.value = routeOf(location.pathname);
      this.arrivals.value++;
    });
  }
}

export const router = new Router();
