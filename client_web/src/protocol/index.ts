/** The types generated from the server's structs, and names for the parts that are inlined there. */

import type * as wire from "./generated";

export type * from "./generated";

/** `bad_file` is the client's own: the browser could not read a file that it was to upload. */
export type ErrorCode = wire.Error["code"] | "bad_file";
/** An error from the server, or one that the client makes up. Players see its code, translated. */
export type Refusal = Omit<wire.Error, "code"> & { code: ErrorCode };
export type Message = Exclude<wire.Message, wire.Error> | Refusal;

export type Rules = wire.Settings["rules"];
export type RulesInput = wire.SettingsInput["rules"];
export type GameName = Rules["game"];
export type Choice = wire.Catalogue["choices"][string];

export type Room = wire.RoomView;
export type Game = wire.GameView;
export type Racer = wire.RacerView;
export type RoomUpdate = Exclude<Extract<wire.Message, { seq: number }>, wire.Snapshot>;
export type Outcome = wire.GameResult["outcome"];
export type Emote = wire.Emoted["emote"];
/** Row and column. */
export type Cell = wire.Group["cells"][number];
export type TilePair = wire.MoveRequest["tiles"];
/** Why a move is illegal. A game may have reasons of its own. */
export type Reason = wire.Refused["reason"];

export type Action = wire.ManageRequest["action"];
export type ClubAction = wire.ManageClubRequest["action"];
/** The server sends every option, but a host may leave out those that have their default. */
export type Format = wire.TermsInput["format"];
export type Row = wire.TournamentSnapshot["rows"][number];
export type Side = wire.MatchRow["sides"][number];
export type TieBreak = keyof wire.StandingRow["tiebreaks"];
/** The second is null for a bye. */
export type SeedPair = wire.PlannedRounds["rounds"][number][number];
export type RosterWarning = wire.Roster["warnings"][number];
