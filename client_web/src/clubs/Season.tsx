import { useState } from "preact/hooks";
import { ask } from "../account/requests";
import { showNotice } from "../browser/notice";
import { router } from "../browser/router";
import { saveFile } from "../browser/saveFile";
import { Button } from "../components/buttons";
import { ConfirmButton } from "../components/ConfirmButton";
import { Dialog } from "../components/Dialog";
import { Select, Switch, TextBox, upTo } from "../components/fields";
import { text } from "../i18n/clubs";
import { text as common } from "../i18n/common";
import { text as termsText } from "../i18n/terms";
import { ListLink } from "../tournaments/lists";
import { useClub, useClubActions } from "./context";
import { dayOf, pointsIn, seasonName } from "./labels";
import { SeasonTable } from "./SeasonTable";

export function Season() {
  const { club, isHost, query } = useClub();
  const { season, seasons } = club;
  const [isEditing, setEditing] = useState(false);
  return (
    <>
      <section class="card" aria-label={seasonName(season)}>
        <div class="spread">
          <h2>{seasonName(season)}</h2>
          {seasons.length > 1 && (
            <Select
              inline
              label={text.tabs.season}
              value={season.number}
              options={seasons.map((it) => [it.number, seasonName(it)] as const)}
              set={(number) => router.rewrite(`/club/${club.id}/season/${number}`)}
            />
          )}
        </div>
        {season.lines.length > 0 ? <SeasonTable /> : <p class="muted">{text.noResults}</p>}
        <small class="muted">
          {text.scoring(season.points)} {season.best && text.bestCount(season.best)}
        </small>
        <div class="actions">
          {season.lines.length > 0 && (
            <Button
              variant="small"
              press={() =>
                download(
                  `/api/clubs/${club.id}/season.csv${query}`,
                  `${club.settings.name} ${seasonName(season)}.csv`,
                )
              }
            >
              {text.csv}
            </Button>
          )}
          {isHost && (
            <Button variant="small" press={() => setEditing(true)}>
              {text.editSeason}
            </Button>
          )}
          {isHost && <NextOrDelete />}
        </div>
      </section>
      {season.events.length > 0 && <PastTournaments />}
      {isEditing && <SeasonDialog close={() => setEditing(false)} />}
    </>
  );
}

function NextOrDelete() {
  const { id, season, seasons } = useClub().club;
  const { act } = useClubActions();
  const toLatest = () => router.rewrite(`/club/${id}/season`);
  const [label, warning, action] =
    season.number === seasons.at(-1)?.number
      ? ([text.newSeason, text.newSeasonIs, { kind: "start_season" }] as const)
      : ([
          text.deleteSeason,
          text.deleteSeasonIs,
          { kind: "delete_season", season: season.number },
        ] as const);
  return (
    <ConfirmButton variant="small" warning={warning} act={() => act(action, toLatest)}>
      {label}
    </ConfirmButton>
  );
}

function PastTournaments() {
  const { club, isHost } = useClub();
  const { act } = useClubActions();
  const { events, number: season } = club.season;
  return (
    <section class="card" aria-label={text.past}>
      <h2>{text.past}</h2>
      <ul class="tournament-list club-past">
        {[...events].reverse().map(({ id, name, at, counts }) => (
          <li key={id}>
            <ListLink
              to={`/event/${id}`}
              name={name}
              detail={counts ? dayOf(at) : `${dayOf(at)} · ${text.notCounted}`}
            />
            {isHost && (
              <Switch
                label={text.counts}
                isOn={counts}
                set={(counts) => act({ kind: "count", season, event: id, counts })}
              />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function SeasonDialog({ close }: { close: () => void }) {
  const { season } = useClub().club;
  const { act, isBusy, problem } = useClubActions(close);
  const [name, setName] = useState(season.name);
  const [typed, setTyped] = useState(season.points.join(", "));
  const [best, setBest] = useState(season.best);
  const points = pointsIn(typed);
  const save = () =>
    points && act({ kind: "edit_season", season: season.number, name, points, best });
  return (
    <Dialog title={text.editSeason} close={close} problem={points ? problem : text.badPoints}>
      <TextBox
        label={text.seasonName}
        value={name}
        set={setName}
        submit={save}
        maxLength={40}
        placeholder={text.season(season.number)}
      />
      <TextBox
        label={text.pointsByPlace}
        value={typed}
        set={setTyped}
        submit={save}
        isInvalid={!points}
      />
      <Select
        label={text.best}
        value={best}
        options={[[null, text.all], ...upTo(60).map(([n]) => [n, text.bestOf(n)] as const)]}
        set={setBest}
      />
      <div class="actions">
        <Button variant="primary" isDisabled={isBusy || !points} press={save}>
          {termsText.save}
        </Button>
      </div>
    </Dialog>
  );
}

/** A plain link could not say who is asking, which a private club needs to know. */
async function download(path: string, name: string): Promise<void> {
  try {
    saveFile(await (await ask("GET", path)).blob(), name);
  } catch {
    showNotice(common.notLoaded);
  }
}
