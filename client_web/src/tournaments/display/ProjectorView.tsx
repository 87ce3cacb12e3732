import type { ComponentChildren } from "preact";
import { useTitle } from "../../browser/hooks";
import { PageLink } from "../../components/buttons";
import { Icon } from "../../components/Icon";
import { OnlyLocalWarning, QrCode } from "../../components/sharing";
import { text } from "../../i18n/tournament";
import { hidesInvites, publicLink } from "../../net/links";
import { TournamentContext, useTournament } from "../context";
import { Announcement, TournamentClock, TournamentStatus } from "../Heading";
import { HeatsProjector } from "../heats/HeatsProjector";
import { summaryOf } from "../model/labels";
import { useInvite } from "../SignUp";
import { Slides } from "./Slides";
import "../styles/display.css";

/** The view for a projector. It never scrolls: what does not fit is shown as slides. */
export function ProjectorView({ controls }: { controls: ComponentChildren }) {
  const { subscription, tournament } = useTournament();
  const invite = useInvite();
  useTitle(tournament.terms.name);
  const code = tournament.takes_sign_ups && !hidesInvites.value ? invite : undefined;
  const slides = (
    <main class="projector" data-phase={tournament.phase}>
      <header>
        <div class="projector-title">
          <h1>{tournament.terms.name}</h1>
          <p class="muted">{summaryOf(tournament.terms)}</p>
          <TournamentStatus />
        </div>
        <TournamentClock />
        {controls}
        <PageLink to={`/event/${tournament.id}`} class="icon-button" title={text.leaveProjector}>
          <Icon name="cross" />
        </PageLink>
      </header>
      <Announcement />
      <Slides />
      <section class="card join-panel">
        <h2>{code ? text.scanToJoin : text.scanToFollow}</h2>
        <QrCode
          link={publicLink(code ? `/join/${code}` : `/event/${tournament.id}`)}
          label={code ? text.scanToJoin : text.scanToFollow}
        />
        {code && (
          <>
            <p>{text.orType(new URL(publicLink("")).host)}</p>
            <b class="join-code" translate={false}>
              {code}
            </b>
            <OnlyLocalWarning />
          </>
        )}
      </section>
    </main>
  );
  return (
    <TournamentContext.Provider
      value={{ subscription, tournament, you: null, isForAudience: true }}
    >
      {tournament.format.kind === "heats" ? (
        <HeatsProjector code={code} controls={controls}>
          {slides}
        </HeatsProjector>
      ) : (
        slides
      )}
    </TournamentContext.Provider>
  );
}
