import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { reloadOnce } from "../outdated";
import type { Page } from "../pages";
import { session } from "../session";
import { text } from "../text/shell";
import { Frame } from "./Frame";
import { Unfetched } from "./Unfetched";

/** A page whose code is fetched when it is first shown. */
export function lazyPage(load: () => Promise<Page>): Page {
  const loaded = signal<Page | "failed" | null>(null);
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
    return (
      <Frame title={text.loading} class="door">
        <Unfetched hasFailed={Loaded === "failed"} retry={() => location.reload()} />{" "}
      </Frame>
    );
  };
}
