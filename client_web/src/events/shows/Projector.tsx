import { useTitle } from "../../browser/useTitle";
import { hidesInvites, publicLink } from "../../net/links";
import { Icon } from "../../parts/Icon";
import { PageLink } from "../../parts/PageLink";
import { QrCode } from "../../parts/QrCode";
import { OnlyLocalWarning } from "../../parts/ShareLink";
import { text } from "../../text/event";
import { Announcement, ArenaClock, StateOfPlay } from "../Heading";
import { summaryOf } from "../model/naming";
import { useInvite } from "../SignUp";
import { SceneContext, useScene } from "../scene";
import { Slides } from "./Slides";
import "../styles/shows.css";

/** For a wall: nothing to scroll, and what does not fit takes turns. */
export function Projector() {
  const { following, event } = useScene();
  const invite = useInvite();
  useTitle(event.terms.name);
  const code = event.takes_sign_ups && !hidesInvites.value ? invite : undefined;
  return (
    <SceneContext.Provider value={{ following, event, you: null, isForShow: true }}>
      <main class="projector" data-phase={event.phase}>
        <header>
          <div class="billing">
            <h1>{event.terms.name}</h1>
            <p class="aside">{summaryOf(event.terms)}</p>
            <StateOfPlay />
          </div>
          <ArenaClock />
          <PageLink to={`/event/${event.id}`} class="icon-button" title={text.leaveProjector}>
            <Icon name="cross" />
          </PageLink>
        </header>
        <Announcement />
        <Slides />
        <section class="card way-in">
          <h2>{code ? text.scanToJoin : text.scanToFollow}</h2>
          <QrCode
            link={publicLink(code ? `/join/${code}` : `/event/${event.id}`)}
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
    </SceneContext.Provider>
  );
}
