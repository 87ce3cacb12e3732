export interface RosterColumn {
  heading: string | null;
  samples: string[];
  kind: "single" | "joined" | "all";
}

export type RosterWarning =
  | { code: "encoding_in_doubt" | "column_in_doubt" }
  | {
      code: "duplicates" | "shortened" | "garbled" | "skipped" | "other_sheets";
      count: number;
      examples: string[];
    };

export interface Roster {
  names: string[];
  columns: RosterColumn[];
  column: number;
  /** Null for a workbook. */
  encoding: string | null;
  encodings: string[];
  warnings: RosterWarning[];
}

export interface RosterRefusal {
  type: "roster_refused";
  code:
    | "too_large"
    | "too_many"
    | "no_names"
    | "no_such_column"
    | "no_such_encoding"
    | "undecodable"
    | "huge_workbook"
    | "broken_workbook"
    | "old_workbook"
    | "other_workbook"
    | "pdf"
    | "document"
    | "image"
    | "archive"
    | "markup"
    | "binary";
  line: number | null;
}
