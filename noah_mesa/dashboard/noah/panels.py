"""Noah's game in the dashboard: as it stands, or as a user has changed it."""

from noah_mesa.core.spec import NOT_LEGAL, BoundSpec, Values
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.noah import views
from noah_mesa.dashboard.noah.choose.world import NoahWorld, scenario_in
from noah_mesa.dashboard.noah.help import help_for, listed
from noah_mesa.dashboard.noah.play.frame import Camera
from noah_mesa.dashboard.noah.play.game import Game
from noah_mesa.dashboard.panels import Panels
from noah_mesa.model.rules import changed_rules, illegal


def _heading(spec: BoundSpec, choices: Choices) -> Values:
    rules = scenario_in(choices).rules
    changes, why = listed(changed_rules(rules)), illegal(rules)
    own = spec.model and f"**{spec.model_title}** changes the game below. {spec.about_class}"
    return {
        "changes": changes and f"Not the standard rules: {changes}",
        "illegal": why and NOT_LEGAL.format(why),
        "help": [*filter(None, [own]), *help_for(rules)],
    }


PANELS = Panels(Game, Camera, views.draw, _heading, NoahWorld, "strategy", "model.score")
