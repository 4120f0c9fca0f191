"""The columns that a sweep with `change_at` adds to a table of runs. This needs no pandas."""

CHANGE_AT, PRESS, CHANGE_LIST = "change_at", "press", "change_list"
#: It comes before the name of a parameter that was changed, for the value that it had at first.
AT_START = "at_start."
#: It follows the name of an outcome, for the value of the twin: the same seed, left unchanged.
UNCHANGED = "_unchanged"
#: The names of the parameters whose columns hold the values that they were changed to.
CHANGED = "changed_parameters"
#: In the last row of a run's series: the rows that its twin went on to have, as JSON.
LATER = "twin_later"

STATUS = "twin_status"
DIFFERS, SAME, SAME_VALUES, ENDED = "differs", "same", "same values", "ended before the change"
#: With these a run has no twin. The second is followed by the twin's error.
NO_REPEAT, FAILED = "does not repeat", "failed: "
