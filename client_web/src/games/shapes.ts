/** SVG paths that both games' art is made of. */

export function disc(x: number, y: number, radius: number): string {
  const half = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0Z`;
}

export function roundedSquare(x: number, y: number, side: number, radius: number): string {
  const [straight, r] = [side - 2 * radius, radius];
  const corner = (across: number, down: number) => `a${r} ${r} 0 0 1 ${across * r} ${down * r}`;
  return `M${x + r} ${y}h${straight}${corner(1, 1)}v${straight}${corner(-1, 1)}h${-straight}${corner(-1, -1)}v${-straight}${corner(1, -1)}Z`;
}

/** A star of four points. */
export function sparkle(x: number, y: number, r: number): string {
  const through = `Q${x} ${y}`;
  return `M${x} ${y - r}${through} ${x + r} ${y}${through} ${x} ${y + r}${through} ${x - r} ${y}${through} ${x} ${y - r}Z`;
}

/** The outline of a tile, in a cell of 30 x 30. */
export const TILE = roundedSquare(1, 1, 28, 5);
