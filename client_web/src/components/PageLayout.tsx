import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusForReading } from "../browser/dom";
import { useTitle } from "../browser/hooks";
import { router } from "../browser/router";
import { restoreScroll } from "../browser/scroll";
import { switchTheme, theme } from "../browser/theme";
import { text } from "../i18n/common";
import { chooseLanguage, LANGUAGES, type Language, language } from "../i18n/language";
import { IconButton, PageLink } from "./buttons";
import { Icon, type IconName } from "./Icon";
import { Reminders } from "./Reminders";

interface PageLayoutProps {
  title: string;
  class?: string;
  children?: ComponentChildren;
}

let isFirstScreen = true;

/** The top bar and `<main>` of every screen but a race. */
export function PageLayout({ title, ...rest }: PageLayoutProps) {
  const main = useRef<HTMLElement>(null);
  useTitle(title);
  // Reading and tabbing start from the top of the new page, as after a real page load.
  useLayoutEffect(() => {
    const isNewPage = !isFirstScreen;
    isFirstScreen = false;
    if (!isNewPage || !main.current) return;
    focusForReading(main.current.querySelector("h1") ?? main.current);
    // The way back to a match is at the top.
    return restoreScroll(() => document.querySelector(".reminder") !== null);
  }, [router.navigations.value]);
  return (
    <div class="page">
      <TopBar />
      <Reminders />
      <main ref={main} {...rest} />
    </div>
  );
}

/** The navigation sections. Each opens the first of its pages. Five fit on a phone. */
const SECTIONS: { pages: string[]; icon: IconName; label: () => string }[] = [
  { pages: ["", "daily", "seek", "solo"], icon: "play", label: () => text.play },
  {
    pages: ["events", "event", "host", "club", "clubs"],
    icon: "cup",
    label: () => text.tournaments,
  },
  { pages: ["watch", "replay"], icon: "eye", label: () => text.watch },
  { pages: ["leaderboard", "player"], icon: "podium", label: () => text.leaderboard },
  { pages: ["me"], icon: "person", label: () => text.me },
];

const OWN_NAMES: Record<Language, string> = {
  en: "English",
  "zh-Hans": "简体中文",
  "zh-Hant": "繁體中文",
};

function TopBar() {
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

export function Brand() {
  return (
    <PageLink to="/" class="brand">
      <img src="/icon.svg" alt="" width="32" height="32" />
      <span>tilerace</span>
    </PageLink>
  );
}
