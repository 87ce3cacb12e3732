/** Round values that enclose the ratings, from the lowest: three to five of them. */
export function gridlines(ratings: readonly number[]): number[] {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const spans = (step: number) => Math.ceil(high / step) - Math.floor(low / step);
  const step = [10, 20, 50, 100, 200, 500, 1000].find((each) => spans(each) <= 4) ?? 5000;
  const first = Math.floor(low / step) - (spans(step) === 0 ? 1 : 0);
  return Array.from({ length: Math.max(2, spans(step)) + 1 }, (_, index) => (first + index) * step);
}
