import { signal } from "@preact/signals";
import type { EntrantRow, MatchRow } from "../protocol";

/** The entrant or the match whose dialog the host has open. */
export const managed = signal<EntrantRow | MatchRow | null>(null);
