import { router } from "../browser/router";
import { switchTheme, theme } from "../browser/theme";
import { chooseLanguage, LANGUAGES, type Language, language } from "../text/language";
import { text } from "../text/shell";
import { Brand } from "./Brand";
import { Icon, type IconName } from "./Icon";
import { IconButton } from "./IconButton";
import { PageLink } from "./PageLink";

/** The first of a section's pages is the one that it opens. A phone has room for five. */
const SECTIONS: { pages: string[]; icon: IconName; label: () => string }[] = [
  { pages: ["", "seek"], icon: "play", label: () => text.play },
  { pages: ["events", "event", "host"], icon: "cup", label: () => text.events },
  { pages: ["watch", "replay"], icon: "eye", label: () => text.watch },
  { pages: ["leaderboard", "player"], icon: "podium", label: () => text.leaderboard },
  { pages: ["me"], icon: "person", label: () => text.me },
];

const OWN_NAMES: Record<Language, string> = {
  en: "English",
  "zh-Hans": "简体中文",
  "zh-Hant": "繁體中文",
};

export function TopBar() {
  const { page } = router.route.value;
  return (
    <header class="top-bar">
      <Brand />
      <nav aria-label={text.sections}>
        {SECTIONS.map(({ pages, icon, label }) => (
          <PageLink
            key={icon}
            to={`/${pages[0]}`}
            aria-current={pages.includes(page) ? "page" : undefined}
          >
            <Icon name={icon} />
            {label()}
          </PageLink>
        ))}
      </nav>
      <label class="language">
        <Icon name="globe" />
        <select
          aria-label={text.language}
          value={language.value}
          onChange={(event) => chooseLanguage(event.currentTarget.value as Language)}
        >
          {LANGUAGES.map((tag) => (
            <option key={tag} value={tag} lang={tag}>
              {OWN_NAMES[tag]}
            </option>
          ))}
        </select>
      </label>
      <IconButton
        icon={theme.value === "dark" ? "moon" : "sun"}
        label={text.darkTheme}
        aria-pressed={theme.value === "dark"}
        press={switchTheme}
      />
    </header>
  );
}
