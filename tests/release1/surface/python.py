"""The public Python names, as far as docs/engine.md and docs/bots.md describe them."""

import inspect

from msgspec import NODEFAULT, Struct, structs

import tilerace.client
import tilerace_engine
from tilerace.client import Client, Event, Refusal
from tilerace_engine import Board, Bot, IllegalMove, Link, Match3, Settings, cascade

_MEMBERS = {
    Client: """join seek create add_bot race_ghost host_event ready resign leave move rematch until
        board player token room game seat racing invite_link __aenter__""",
    Event: """link invite_link state room_link look rows sign_up use_key check_in add
        personal_links manage""",
    Link: "deal solution board",
    Match3: "deal solution board",
    Board: "moves play rows",
    Bot: "turn",
}
# Callers receive these, and do not build them.
_RECEIVED = {"Board", "Event", "Step", "Refusal", "ServerUnreachable", "IllegalMove", "BadInput"}


def describe():
    for module in tilerace_engine, tilerace.client:
        for name in module.__all__:
            yield module.__name__, name
            value = getattr(module, name)
            if name not in _RECEIVED:
                yield from _signature(name, value)
            for base in getattr(value, "__mro__", ()):
                if base.__module__ == "builtins":
                    yield name, f"is {base.__name__}"
    for owner, names in _MEMBERS.items():
        # A class may be renamed, as long as the public name leads to it.
        public = "Event" if owner is Event else owner.__name__
        for name in filter(lambda name: hasattr(owner, name), names.split()):
            yield public, f"has {name}"
            if callable(member := getattr(owner, name)):
                yield from _signature(f"{public}.{name}", member)
    for subject, (value, names) in _instances().items():
        yield from ((subject, f"has {name}") for name in names.split() if hasattr(value, name))


def _instances():
    board = Match3().board("example")
    step = board.play(*next(board.moves()))[-1]
    result = cascade(["234", "111"])
    return {
        "Client": (Client("http://127.0.0.1"), "event"),
        "Link": (Link(), "game rows columns patterns map gravity around seconds"),
        "Match3": (Match3(), "game mode rows columns colours target moves seconds"),
        "Settings": (Settings(Link()), "rules seats first_to hints paced"),
        "Step": (step, "kind groups path moved added"),
        "Step.groups[]": (step.groups[0], "cells points"),
        "cascade()": (result, "steps points board swaps"),
        "cascade().steps[]": (result.steps[0], "groups points board"),
        "Bot.turn()": (Bot(Match3()).turn(board.rows()), "move think_ms"),
        "IllegalMove": (IllegalMove("no_run"), "reason"),
        "Refusal": (Refusal("not_host", ""), "code"),
    }


def _signature(subject, function):
    yield subject, "awaited" if inspect.iscoroutinefunction(function) else "called"
    parameters = [it for it in inspect.signature(function).parameters.values() if it.name != "self"]
    for position, parameter in enumerate(parameters):
        if parameter.kind is parameter.VAR_KEYWORD:
            yield subject, "takes any keyword"
            continue
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            yield subject, f"takes {parameter.name}"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield subject, f"argument {position} is {parameter.name}"
        if parameter.default is parameter.empty:
            yield subject, f"needs {parameter.name}"
        else:
            yield subject, f"{parameter.name}={_default(function, parameter)!r}"


def _default(function, parameter):
    """A struct's signature shows a placeholder for a default that comes from a factory."""
    if inspect.isclass(function) and issubclass(function, Struct):
        [field] = [it for it in structs.fields(function) if it.name == parameter.name]
        if field.default_factory is not NODEFAULT:
            return field.default_factory()
    return parameter.default
