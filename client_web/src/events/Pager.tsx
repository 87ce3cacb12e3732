import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../parts/Button";
import { Icon } from "../parts/Icon";
import type { EventSnapshot } from "../protocol";
import { text } from "../text/event";
import { useScene } from "./scene";

export const ROWS_A_PAGE = 100;

const ownRow = () => document.querySelector(".programme .own:not(.pinned)");

interface Props {
  page: EventSnapshot | null;
  number: number;
  turnTo: (number: number) => void;
}

/** With a search for one's own row, page by page from the first on which it can be. */
export function Pager({ page, number, turnTo }: Props) {
  const { you } = useScene();
  const [isSeeking, setSeeking] = useState(false);
  const known = useRef(page);
  known.current = page ?? known.current;
  const { pages = 0, view = "", rows = [] } = known.current ?? {};
  useLayoutEffect(() => {
    if (!isSeeking || !page) return;
    const own = ownRow();
    own?.scrollIntoView({ block: "center" });
    if (own || number + 1 >= pages) setSeeking(false);
    else turnTo(number + 1);
  }, [isSeeking, page]);
  const seek = () => {
    const rank = view === "standings" ? (you?.standing?.rank ?? 1) : 1;
    if (!ownRow()) {
      turnTo(Math.floor((rank - 1) / ROWS_A_PAGE));
    }
    setSeeking(true);
  };
  const isMixed = !/^(log|winners|losers|entrant:\d+)$/.test(view);
  const maySeek = you?.entrant && isMixed && (pages > 1 || rows.length > 16);
  if (pages < 2 && !maySeek) return null;
  return (
    <div class="pager">
      {maySeek && (
        <Button look="small" press={seek}>
          {text.findMe}
        </Button>
      )}
      {pages > 1 && (
        <nav aria-label={text.pages}>
          <Button
            look="small"
            label={text.previous}
            isOff={number < 1}
            press={() => turnTo(number - 1)}
          >
            <Icon name="back" />
          </Button>
          <span role="status">{text.page(number + 1, pages)}</span>
          <Button
            look="small"
            label={text.next}
            isOff={number + 1 >= pages}
            press={() => turnTo(number + 1)}
          >
            <Icon name="forward" />
          </Button>
        </nav>
      )}
    </div>
  );
}
