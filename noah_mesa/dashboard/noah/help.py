"""What the help says of the game on the screen. browser/help.js says how the blocks are marked."""

from dataclasses import fields

from noah_mesa.model.rules import Rules, changed_rules
from noah_mesa.model.what_ifs import WHAT_IFS

_PAGE = [
    "# The page",
    "**Watch** one game, **compare** two strategies or two worlds, or **explore** how a parameter "
    "changes the score.",
    "On the map: drag, scroll and click. With the keyboard: arrows pan, + and - zoom, 0 shows it "
    "all, Enter inspects what is nearest to the middle, and Escape lets go. On a phone: tap to "
    "inspect or to steer, and use two fingers to zoom and pan.",
    "**Change the running game** with the rules' sliders, the buttons below the chart, or the "
    "fields of the inspector. Go back on the timeline first, and the game forks. **What did this "
    "change do?** plays many futures with and without it.",
    "**Why did it go there?** Click a helper. The inspector lists its strategy's latest notes, and "
    "the map shows its goal and its marks. Click a note to go back to that turn.",
    "**Be a helper** to play yourself. You walk toward the mouse, or steer with the arrows. S is "
    "Stay and H is Go home. After either, and whenever you land on the Ark, click the map to set "
    "off again. **Helper's eye** hides all that your helper cannot know.",
]
_NO_WHAT_IF = (
    "None is on. Each changes how the world works: find them in Set up, under Rules and what-ifs."
)


def help_for(rules: Rules) -> list[str | list[str]]:
    talk = "It cannot talk, but may send one byte (0 to 255) to those in sight."
    talk = talk if rules.signals else "In this game nobody hears the bytes that are sent."
    return [
        f"Helpers set out from the Ark to find animals, on a map {rules.map_size:,} km wide. A "
        "species scores **100** with a male and a female aboard, and **1** with only one. Nobody "
        f"knows when the flood comes, but it rains for the last {rules.rain_warning:,} turns. If "
        "the flood catches a single helper away from the Ark, the score is **0**.",
        "# The model",
        "It is agent-based: nobody directs the team. Each helper decides alone, by its "
        "**strategy**, from what it has seen and heard. The **seed** decides all chance, so the "
        "same seed gives the same game. A turn has five steps:",
        [
            f"**Signal.** Each person sees {rules.sight:g} km, and genders only in its own cell. "
            + talk,
            f"**Move.** Each helper walks up to {rules.speed:g} km. Noah stays on the Ark.",
            "**Unload.** On the Ark a helper's flock goes aboard, and it sees what is there. Spare "
            "animals leave the game.",
            "**Take and release.** Each helper chooses among the animals in its cell, and leads at "
            f"most {rules.flock_size}.",
            f"**Animals.** With a chance of {rules.animal_move_probability:g}, each free one moves "
            "to the least crowded cell beside it.",
        ],
        "# What-ifs in this game",
        *(_what_ifs(rules) or [_NO_WHAT_IF]),
        *_PAGE,
    ]


def listed(rules: dict[str, object]) -> str:
    """What is switched on comes first, since it changes the game most."""
    ordered = sorted(rules.items(), key=lambda rule: rule[1] is not True)
    return ", ".join(f"{name} = {_spelled(value)}" for name, value in ordered)


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, int | float) else str(getattr(value, "name", value))


def _what_ifs(rules: Rules) -> list[str]:
    changed, words = changed_rules(rules), []
    for what_if in (one for one in WHAT_IFS if one.is_on(rules)):
        own = {rule.name for rule in fields(what_if.Rules)}
        values = {name: now for name, now in changed.items() if name.split(".")[0] in own}
        words.append(f"{what_if.about} ({listed(values)})")
    return words
