import { type Grid, gapIn, gridOf } from "../board/arrange";
import { fitBoard, type Shape, type Size, sizeOf } from "../board/fit";

/** Where a seat's caption starts, and the size of the board under it. */
export interface Place extends Size {
  left: number;
  top: number;
  caption: number;
}

const CAPTIONS = { small: 24, medium: 34, large: 46 };
const OTHERS_SHARE = 0.26;

/**
 * A place for each seat: all the same size, or one enlarged with the others in a strip.
 * `captionScale` makes room for more than a name above each board.
 */
export function placeBoards(
  count: number,
  enlarged: number | null,
  shape: Shape,
  space: Size,
  captionScale = 1,
): Place[] {
  const gap = Math.max(8, gapIn(space));
  const isCramped = Math.min(space.width, space.height) < 400;
  const [low, middling] = [captionScale * CAPTIONS.small, captionScale * CAPTIONS.medium];
  const caption = isCramped ? middling : captionScale * CAPTIONS.large;
  if (enlarged === null || count === 1) {
    const each = count > 4 && isCramped ? low : count > 2 ? middling : caption;
    return centred(inRows(count, gridOf(count, shape, space, each, gap), each, gap), space);
  }
  const largeWithout = (width: number, height: number) =>
    fitBoard(shape, { width: space.width - width, height: space.height - caption - height });
  const beside = largeWithout(OTHERS_SHARE * space.width + gap, 0);
  const above = largeWithout(0, OTHERS_SHARE * space.height + gap);
  const isBeside =
    beside.tile === above.tile ? space.width > space.height : beside.tile > above.tile;
  const large = { ...sizeOf(shape, isBeside ? beside : above), left: 0, top: 0, caption };
  const [right, bottom] = [large.width + gap, large.height + caption + gap];
  const rest = isBeside
    ? { width: Math.min(space.width - right, (count > 2 ? 1 : 0.6) * right), height: bottom - gap }
    : { width: large.width, height: Math.min(space.height - bottom, 0.6 * bottom) };
  const grid = gridOf(count - 1, shape, rest, low, gap);
  const small = inRows(count - 1, grid, low, gap);
  const { width, height } = extentOf(small);
  const places = isBeside
    ? shifted(small, right, rest.height - height)
    : shifted(small, (rest.width - width) / 2, bottom);
  places.splice(enlarged, 0, large);
  return centred(places, space);
}

function inRows(count: number, { columns, board }: Grid, caption: number, gap: number): Place[] {
  // Seven in rows of four and three look better than in rows of six and one.
  const across = Math.ceil(count / Math.ceil(count / columns));
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / across);
    const indent = Math.max(0, (row + 1) * across - count) / 2;
    const left = ((index % across) + indent) * (board.width + gap);
    return { ...board, caption, left, top: row * (board.height + caption + gap) };
  });
}

function extentOf(places: readonly Place[]): Size {
  return {
    width: Math.max(...places.map(({ left, width }) => left + width)),
    height: Math.max(...places.map(({ top, caption, height }) => top + caption + height)),
  };
}

function shifted(places: readonly Place[], right: number, down: number): Place[] {
  return places.map((place) => ({
    ...place,
    left: Math.round(place.left + right),
    top: Math.round(place.top + down),
  }));
}

function centred(places: readonly Place[], space: Size): Place[] {
  const { width, height } = extentOf(places);
  return shifted(places, (space.width - width) / 2, (space.height - height) / 2);
}

export function inPixels(lengths: Record<string, number>): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, px]) => [name, `${px}px`]));
}
