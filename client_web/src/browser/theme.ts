import { computed, signal } from "@preact/signals";
import { storedSignal } from "./storage";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const system = signal<"light" | "dark">(prefersDark.matches ? "dark" : "light");
prefersDark.addEventListener("change", ({ matches }) => {
  system.value = matches ? "dark" : "light";
});

const chosen = storedSignal("theme", ["system", "light", "dark"]);

/** Set by a page's address, and never saved. */
export const themeOverride = signal<"light" | "dark" | null>(null);

export const theme = computed(
  () => themeOverride.value ?? (chosen.value === "system" ? system.value : chosen.value),
);

/** Switching back to what the system shows means following the system again. */
export function switchTheme(): void {
  const other = theme.value === "dark" ? "light" : "dark";
  chosen.value = other === system.value ? "system" : other;
}
