"""What a page may ask of the computer that serves it. More is for the command line and Python."""

from noah_mesa.core.files.text import MAX_FILE_BYTES

STEPS = 500  # that it offers for a model which declares no length
MAX_STEPS = 100_000
BEYOND_THE_SLIDER = 10  # times its end
MAX_RUNS = 2_000
MAX_RUN_SECONDS = 600
MAX_UPLOAD_BYTES = {"world": MAX_FILE_BYTES, "results": 10_000_000}

#: The live curves of all tabs share these workers.
MAX_CURVE_WORKERS = 4
#: For one run of a curve, and for all that are played after one move of a slider.
MAX_CURVE_RUN_SECONDS, MAX_CURVE_SECONDS = 60, 180

#: Of one run: the changes that it can have, and the futures that were left and are still offered.
MAX_CHANGES, MAX_FUTURES = 200, 12
#: What a visitor can set a number of an agent to. It may be a radius, or a size.
MAX_EDIT = 1_000_000
