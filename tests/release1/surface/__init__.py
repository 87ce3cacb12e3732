"""Describes the public surface as pairs of a subject and a trait, such as an option of a command.

A later release may have more pairs. The exception is a trait that starts with "needs": it must not
ask more of the callers of a subject that existed.
"""


def as_lines(pairs):
    traits = {}
    for subject, trait in pairs:
        traits.setdefault(subject, set()).add(trait)
    return [f"{subject}: {' | '.join(sorted(traits[subject]))}" for subject in sorted(traits)]


def broken(lines, pairs):
    """The recorded promises that these pairs do not keep."""
    recorded = dict(line.split(": ", 1) for line in lines)
    old = {(subject, trait) for subject in recorded for trait in recorded[subject].split(" | ")}
    new = set(pairs)
    lost = [pair for pair in old - new if not pair[1].startswith("needs ")]
    asked = [pair for pair in new - old if pair[1].startswith("needs ") and pair[0] in recorded]
    return as_lines(lost + asked)


def json_fields(subject, value):
    """The path and the type of everything in a JSON value."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield subject, f"has {key}"
            yield from json_fields(f"{subject}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from json_fields(f"{subject}[]", item)
    elif value is not None:
        yield subject, {str: "text", bool: "boolean"}.get(type(value), "number")
