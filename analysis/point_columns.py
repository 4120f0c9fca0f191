"""The columns that a sweep over a table of points adds to a table of runs. This needs no pandas."""

#: Tells one table of points from another, as "draws@1f0c22ab". It counts as a parameter.
TABLE = "point_table"
#: As JSON: the columns that hold the point's values.
NAMES = "point_parameters"
NUMBER, WEIGHT = "point_number", "point_weight"
#: What those two are called in a table in which the model has no column of that name.
SHORT = {NUMBER: "point", WEIGHT: "weight"}
