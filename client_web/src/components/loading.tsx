import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { reloadOnce } from "../browser/router";
import { text } from "../i18n/common";
import { session } from "../net/session";
import { Button } from "./buttons";
import { PageLayout } from "./PageLayout";

interface LoadStatusProps {
  hasFailed: boolean;
  retry: () => void;
  /** The text to show when only a part of the page failed to load. */
  failureText?: string;
}

/** A placeholder for something that is being fetched. */
export function LoadStatus({ hasFailed, retry, failureText = text.notLoaded }: LoadStatusProps) {
  return (
    <div class="empty" role="status">
      <p>{hasFailed ? failureText : text.loading}</p>
      {hasFailed && <Button press={retry}>{text.tryAgain}</Button>}
    </div>
  );
}

/** A placeholder for a whole page that is loading, or that failed and needs a reload. */
export function PageLoadStatus({ hasFailed }: { hasFailed: boolean }) {
  return (
    <PageLayout title={hasFailed ? text.notLoaded : text.loading} class="status-page">
      <LoadStatus hasFailed={hasFailed} retry={() => location.reload()} />
    </PageLayout>
  );
}

let allStyles: Promise<unknown> | undefined;

/** Resolves when `code` has come, and with it the styles that the first page lacks. */
export async function withStyles<Code>(code: Promise<Code>): Promise<Code> {
  allStyles ??= new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: "/all.css", onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
  return (await Promise.all([code, allStyles]))[0];
}

/**
 * A page whose code is fetched when it is first shown, or earlier by `preload`. A `bare` one has no
 * placeholder. Nor has a `part` of a page, which is left out if it fails to load.
 */
export function lazyPage<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  mode?: "bare" | "part",
): ComponentType<Props> & { preload(): Promise<void> } {
  const loaded = signal<ComponentType<Props> | "failed" | null>(null);
  const fetchCode = async () => {
    loaded.value = await withStyles(load()).catch(() => "failed" as const);
  };
  const Page = (props: Props) => {
    const Loaded = loaded.value;
    const isConnected = session.socket.open.value;
    useEffect(() => {
      if (!Loaded) void fetchCode();
      // A deploy renames the files, and a browser never retries a module that has failed.
      if (Loaded === "failed" && isConnected && mode !== "part") reloadOnce(location.pathname);
    }, [Loaded, isConnected]);
    if (Loaded && Loaded !== "failed") return <Loaded {...props} />;
    if (mode === "part" || (mode === "bare" && !Loaded)) return null;
    return <PageLoadStatus hasFailed={Loaded === "failed"} />;
  };
  return Object.assign(Page, { preload: fetchCode });
}
