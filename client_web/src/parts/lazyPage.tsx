import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { reloadOnce } from "../browser/reload";
import { session } from "../net/session";
import { NotLoaded } from "./NotLoaded";

/** A page whose code is fetched when it is first shown. A `bare` one shows nothing until then. */
export function lazyPage<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  look?: "bare",
): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | "failed" | null>(null);
  const fetchCode = async () => {
    loaded.value = await load().catch(() => "failed" as const);
  };
  return (props) => {
    const Loaded = loaded.value;
    const isReachable = session.line.open.value;
    useEffect(() => {
      if (!Loaded) void fetchCode();
      // A deploy renames the files, and a browser never retries a module that has failed.
      if (Loaded === "failed" && isReachable) reloadOnce(location.pathname);
    }, [Loaded, isReachable]);
    if (Loaded && Loaded !== "failed") return <Loaded {...props} />;
    if (look === "bare" && !Loaded) return null;
    return <NotLoaded hasFailed={Loaded === "failed"} />;
  };
}
