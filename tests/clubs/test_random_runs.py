"""A club's tournament on a simulated clock, while the club's list and the results keep changing."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import astuple

from tests.tournaments.simulation import HOST, Simulation, fold, guest
from tests.tournaments.test_properties import disturb
from tilerace.clubs import people
from tilerace.clubs.club import Club
from tilerace.domain.clubs import ClubList
from tilerace.domain.refusal import Refusal
from tilerace.protocol import actions
from tilerace.tournaments.state import facts
from tilerace.tournaments.state.club import places_of
from tilerace_engine.tournament import Arena, Double, Groups, Heats, RoundRobin, Single, Swiss


class ChangingClub:
    def __init__(self, random):
        self.random, self.last_report = random, None
        self.club = people.add(Club(secret="s", open=True, hosts=(HOST.player.id,)), "ABCDEFGH")
        for member in self.club.members[:6]:
            key = self.club.member_key(member)
            self.club = people.use_key(self.club, guest(member.number).player.id, key)

    def change(self):
        club, player = self.club, guest(self.random.randrange(12)).player
        member = self.random.choice(club.members)
        self.club = self.random.choice(
            [
                people.use_key(club, player.id, club.member_key(member)),
                people.reissue(club, member.number),
                people.rename(club, member.number, self.random.choice("ABXY")),
                people.add(people.remove(club, member.number), ["Late"]),
                people.join(club, player, None),
            ]
        )

    async def list_for(self, club_id, tournament_id):
        return ClubList(list(self.club.hosts), list(self.club.members))

    async def report(self, club_id, report):
        self.last_report = report


def in_club(chosen, random, present):
    simulation = Simulation(chosen, 0, random, wait_s=20)
    opened = facts.OpenedInClub(*astuple(facts.decode_first(simulation.log[0])), "club")
    simulation.log, simulation.present = [facts.encode(opened)], list(map(guest, present))
    simulation.effects.clubs = club = ChangingClub(random)
    simulation.take_over()
    return simulation, club


@pytest.mark.parametrize(
    "chosen",
    [Single(), Double(), RoundRobin(), Groups(), Swiss(), Arena(minutes=2)],
    ids=lambda chosen: chosen.kind,
)
@pytest.mark.parametrize("present", [(), (3,), (0, 2, 5)])
async def test_only_those_who_came_have_a_place(chosen, present):
    simulation, club = in_club(chosen, Random(0), present)
    await simulation.steps(3)
    simulation.manage(actions.Start())
    await simulation.steps(200)
    assert club.last_report.phase == "finished"
    assert set(club.last_report.places) == set(present)
    assert all(it.tied <= len(present) for it in club.last_report.places.values())


@pytest.mark.parametrize(
    "chosen",
    [Double(), RoundRobin(), Groups(), Swiss(), Arena(minutes=2), Heats(seats=9)],
    ids=lambda chosen: chosen.kind,
)
@pytest.mark.parametrize("seed", range(4))
async def test_it_settles_and_the_last_report_has_the_places_that_its_log_gives(chosen, seed):
    random = Random(f"{chosen}{seed}")
    simulation, club = in_club(chosen, random, present=range(12))
    for step in range(1000):
        await simulation.step()
        if step == 6:
            simulation.manage(actions.Start())
        if step >= 40 and simulation.state.phase == "finished":
            break
        if step < 40:
            club.change()
        if step > 8 and random.random() < 0.1:
            simulation.take_over()
        elif 10 < step < 40 and random.random() < 0.3:
            disturb(simulation)
        elif step == 200:
            with suppress(Refusal):
                simulation.manage(actions.End())
    await simulation.steps(5)
    length = len(simulation.log)
    simulation.take_over()
    await simulation.steps(5)
    assert len(simulation.log) == length

    state = fold(simulation.log)
    tournament, places = state.matches.tournament, club.last_report.places
    assert places == places_of(state, tournament.standings())
    played = [it for it in tournament.fixtures.values() if it.result and not it.result.forfeit]
    players = {seed for it in played if not it.automatic for seed in it.entrants}
    ranks = [
        (member, line.rank)
        for line in tournament.standings()
        if (member := state.entrants.by_seed[line.entrant].member) is not None
        and line.rank
        and (line.entrant in players or any(line.placings) or member in places)
    ]
    assert ranks
    assert [(member, place.rank) for member, place in places.items()] == ranks
