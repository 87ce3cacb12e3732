"""Match-3 boards with far more powers and ice than play would leave on them."""

# mypy: allow-untyped-defs, allow-untyped-calls, no-check-untyped-defs

from tilerace_engine.diff import Layout, cut


def crowded(rules, random):
    """A dealt board, on which up to half the tiles have a power, and up to a third have ice."""
    kinds = "".join(rules.deal(str(random.random())))
    tiles = range(len(kinds))
    powers = {
        tile: random.choice(["row", "column", "bomb", "prism"])
        for tile in sorted(random.sample(tiles, random.randrange(len(tiles) // 2)))
    }
    iced = sorted(random.sample(tiles, random.randrange(len(tiles) // 3)))
    kinds = "".join("@" if powers.get(tile) == "prism" else kinds[tile] for tile in tiles)
    return Layout(cut(kinds, rules.columns), list(tiles), tuple(powers.items()), tuple(iced))
