import { Frame } from "../parts/Frame";
import { text } from "../text/shell";

export function LeaderboardPage() {
  return (
    <Frame title={text.leaderboard}>
      <h1>{text.leaderboard}</h1>
    </Frame>
  );
}
