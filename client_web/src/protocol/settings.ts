export type SettingValue = string | number | boolean;

export interface Rules {
  game: string;
  rows: number;
  columns: number;
  seconds: number;
  [setting: string]: SettingValue;
}

export interface Settings {
  rules: Rules;
  seats: number;
  first_to: number;
  hints: number;
  paced: boolean;
}

export type Choice = { min: number; max: number } | string[];

export interface Offer {
  presets: Record<string, Rules>;
  choices: Record<string, Choice>;
  /** The preset of a quick match. */
  quick: string;
}

export interface Catalogue {
  games: Record<string, Offer>;
  choices: Record<string, Choice>;
}
