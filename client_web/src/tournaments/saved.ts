import { readStorage, writeStorage } from "../browser/storage";

const KEY = "events";
const MOST_SAVED = 30;
/** Each takes a socket. */
const MOST_FOLLOWED = 4;
const NEAR_S = 7 * 86_400;
/** A club's tournament stays open for a week after its final, which is not worth a socket. */
const CALLED_BACK_S = 86_400;

/** What this browser stores about a tournament that it has hosted, entered or been invited to. */
interface SavedTournament {
  id: string;
  name?: string;
  invite?: string;
  isHost?: boolean;
  isEntrant?: boolean;
  /** When this browser first saw it finished. */
  finishedAt?: number;
  /** While it waits for a set start. */
  startsAt?: number;
  /** Whether to follow it from other pages, as for a player who may still be called to a match. */
  isDue?: boolean;
}

/** The latest first. */
export function savedTournaments(): SavedTournament[] {
  try {
    const all: SavedTournament[] = JSON.parse(readStorage(KEY) ?? "[]");
    return all.filter((saved) => typeof saved.id === "string");
  } catch {
    return [];
  }
}

export function savedTournament(id: string): SavedTournament | undefined {
  return savedTournaments().find((saved) => saved.id === id);
}

/** Whether a start is too far away to need the player's attention. */
export function isFarOff(startsAt: number | null | undefined): boolean {
  return (startsAt ?? 0) > Date.now() / 1000 + NEAR_S;
}

/** The ids of those to follow from any page, the likeliest to call their player first. */
export function dueTournaments(): string[] {
  const rank = (saved: SavedTournament) =>
    isFarOff(saved.startsAt) ? 3 : saved.finishedAt ? 2 : saved.isEntrant === false ? 1 : 0;
  const now = Date.now() / 1000;
  const due = savedTournaments().filter(
    ({ isDue, finishedAt = now }) => isDue && now < finishedAt + CALLED_BACK_S,
  );
  return due
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_FOLLOWED)
    .map(({ id }) => id);
}

export function saveTournament(changes: SavedTournament): void {
  const old = savedTournament(changes.id);
  const saved = { ...old, ...changes };
  if (JSON.stringify(saved) !== JSON.stringify(old)) saveAll([saved, ...without(changes.id)]);
}

export function forgetTournament(id: string): void {
  saveAll(without(id));
}

/** A private club's page needs it, for as long as its reader is not a member. */
export function savedClubInvite(club: string): string | undefined {
  return readStorage(`club.${club}`) ?? undefined;
}

export function saveClubInvite(club: string, invite: string): void {
  writeStorage(`club.${club}`, invite);
}

/** For when this browser changes its guest. An invite is the browser's, and stays. */
export function forgetRoles(): void {
  saveAll(savedTournaments().flatMap(({ id, invite }) => (invite ? [{ id, invite }] : [])));
}

function without(id: string): SavedTournament[] {
  return savedTournaments().filter((saved) => saved.id !== id);
}

function saveAll(all: SavedTournament[]): void {
  writeStorage(KEY, JSON.stringify(all.slice(0, MOST_SAVED)));
}
