"""Importing this loads all that a game needs, so that no run's time limit pays for it."""

import gc


def _play_a_tiny_game() -> None:
    from noah_mesa.core.fingerprint import as_imported
    from noah_mesa.core.versions import versions
    from noah_mesa.model.model import NoahModel
    from noah_mesa.model.rules import Rules
    from noah_mesa.model.spec import NoahSpec

    as_imported(*NoahSpec.folders)
    versions(NoahSpec.rules_version)
    # Just enough happens in it to call each compiled loop.
    rules = Rules(map_size=60, rain_warning=40)
    NoahModel(helpers=1, populations=[2, 6], rules=rules, turns=80, seed=0).run_model()


gc.disable()  # the libraries make many objects as they load, and hardly any garbage
try:
    _play_a_tiny_game()
    gc.freeze()  # the collector need not search them after each game either
finally:
    gc.enable()
