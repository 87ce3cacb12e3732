import { useState } from "preact/hooks";
import { Button, IconButton, PageLink } from "../components/buttons";
import { ConfirmButton } from "../components/ConfirmButton";
import { Dialog } from "../components/Dialog";
import { Invite, ShareLink } from "../components/sharing";
import { text } from "../i18n/clubs";
import { text as common } from "../i18n/common";
import { text as hosting } from "../i18n/hosting";
import { publicLink } from "../net/links";
import type { ClubPage, MemberRow } from "../protocol";
import { addInBatches } from "../tournaments/host/addEntrants";
import { RenameField } from "../tournaments/host/fields";
import { LinkCards } from "../tournaments/host/LinkSheet";
import { ListDialog } from "../tournaments/host/RosterDialog";
import { useRequest } from "../tournaments/requests";
import { NameForm } from "../tournaments/SignUp";
import { savedClubInvite } from "../tournaments/saved";
import { useClub, useClubActions } from "./context";
import { clubRefusal } from "./labels";
import "../tournaments/styles/entrant.css";

const MOST_MEMBERS = 300;

const linkOf = (club: ClubPage, { key }: MemberRow) => publicLink(`/club/${club.id}#${key}`);

export function Join() {
  const { club, isHost, send } = useClub();
  if (isHost || club.member !== null || !club.settings.open) return null;
  const invite = savedClubInvite(club.id);
  return (
    <section class="card entrant-panel urgent" aria-label={text.join}>
      <h2>{text.join}</h2>
      <NameForm
        words={text}
        action={common.join}
        isGenerated={club.settings.generated_names}
        send={(name) => send({ type: "join_club", club: club.id, invite, name })}
        inWords={clubRefusal}
      />
    </section>
  );
}

export function Members() {
  const { club, isHost, manage } = useClub();
  const [shown, setShown] = useState<number | "list" | null>(null);
  const close = () => setShown(null);
  const managed = club.members.find(({ member }) => member === shown);
  const own = club.members.find(({ member }) => member === club.member);
  return (
    <>
      <section class="card" aria-label={text.tabs.members}>
        {isHost && (
          <div class="actions">
            <Button variant="primary" press={() => setShown("list")}>
              {hosting.addList}
            </Button>
            {club.members.length > 0 && (
              <PageLink to={`/club/${club.id}/links`} class="button">
                {hosting.links}
              </PageLink>
            )}
          </div>
        )}
        {club.members.length === 0 && (
          <p class="muted">{isHost ? text.noMembers : text.memberCount(0)}</p>
        )}
        <ul class="club-members">
          {club.members.map(({ member, name, claimed }) => (
            <li key={member}>
              <bdi>{name}</bdi>
              {member === club.member && <small class="tag">{common.you}</small>}
              {isHost && !claimed && <small class="muted">{text.unclaimed}</small>}
              {isHost && (
                <IconButton
                  icon="more"
                  label={hosting.manage(name)}
                  press={() => setShown(member)}
                />
              )}
            </li>
          ))}
        </ul>
      </section>
      {own && <OwnLink own={own} />}
      {club.invite && <Invite invite={club.invite} isLocked={false} />}
      {managed && <MemberDialog row={managed} close={close} />}
      {shown === "list" && (
        <ListDialog
          close={close}
          words={text.roster}
          inWords={clubRefusal}
          places={MOST_MEMBERS - club.members.length}
          add={(list, progress) =>
            addInBatches((names, ref) => manage({ kind: "add", names }, ref), list, progress)
          }
        />
      )}
    </>
  );
}

function OwnLink({ own }: { own: MemberRow }) {
  const { club, send } = useClub();
  const { run } = useRequest(undefined, clubRefusal);
  const leave = () => run(() => send({ type: "leave_club", club: club.id }));
  return (
    <section class="card" aria-label={hosting.personalLink}>
      <ShareLink label={hosting.personalLink} link={linkOf(club, own)} cover="••••••" />
      <div class="spread">
        <small class="muted">{text.ownLinkIs}</small>
        <ConfirmButton variant="small" warning={text.leaveIs} act={leave}>
          {text.leave}
        </ConfirmButton>
      </div>
    </section>
  );
}

function MemberDialog({ row, close }: { row: MemberRow; close: () => void }) {
  const { club } = useClub();
  const { member } = row;
  const { act, problem } = useClubActions(close);
  // The dialog stays open, so that the host can copy the new link.
  const reissue = () => act({ kind: "reissue", member }, () => {});
  return (
    <Dialog title={row.name} close={close} problem={problem} isMenu>
      <RenameField name={row.name} rename={(name) => act({ kind: "rename", member, name })} />
      <ShareLink label={hosting.personalLink} link={linkOf(club, row)} />
      <div class="actions">
        <ConfirmButton warning={hosting.reissueIs(row.name)} act={reissue}>
          {hosting.reissue}
        </ConfirmButton>
        <ConfirmButton
          variant="danger"
          warning={text.removeIs(row.name)}
          act={() => act({ kind: "remove", member })}
        >
          {hosting.remove}
        </ConfirmButton>
      </div>
    </Dialog>
  );
}

export function MembersLinks() {
  const { club } = useClub();
  return (
    <LinkCards
      owner={club.settings.name}
      back={[`/club/${club.id}/members`, text.back]}
      links={club.members.map((it) => ({ name: it.name, address: linkOf(club, it) }))}
    />
  );
}
