import { text } from "../../i18n/formatChange";
import type { Format, TournamentView } from "../../protocol";

/** How the format that is played, or would be if it started now, differs from the host's choice. */
export function formatChange(tournament: TournamentView): string | null {
  const { terms, phase, format, starting_format, checked_in, entrants } = tournament;
  const played = phase === "signup" ? starting_format : format;
  if (!played) return null;
  const starters = terms.check_in && phase === "signup" ? checked_in : entrants;
  const changes = [...changesOf(terms.format, played)];
  if (lacksThirdPlace(played, starters)) changes.push(text.changed.noThirdPlace);
  return changes.length > 0 ? text.notAsChosen(changes) : null;
}

function* changesOf(chosen: Format, played: Format): Generator<string> {
  if ((chosen.kind === "swiss" || chosen.kind === "heats") && played.kind === chosen.kind) {
    if (chosen.rounds && chosen.rounds !== played.rounds) {
      yield text.changed.rounds(played.rounds ?? null, chosen.rounds);
    }
  } else if (chosen.kind === "groups" && played.kind === "groups") {
    if (chosen.groups && chosen.groups !== played.groups) {
      yield text.changed.groups(played.groups ?? null, chosen.groups);
    }
    if (chosen.advance !== played.advance) {
      yield text.changed.advance(played.advance ?? 2, chosen.advance ?? 2);
    }
  }
}

/** It takes two semifinals, and so four in the bracket. */
function lacksThirdPlace(played: Format, starters: number): boolean {
  if (played.kind === "single") return !!played.third_place && starters < 4;
  if (played.kind !== "groups" || !played.third_place) return false;
  const advance = played.advance ?? 2;
  // The server's rule where the host gave no number of groups.
  const groups = played.groups ?? Math.max(1, Math.round(starters / Math.max(4, 2 * advance)));
  return groups * advance < 4;
}
