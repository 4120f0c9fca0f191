"""The words in the tables of a fit. They are apart, since pandas would hold up the workers."""

WEIGHT = "weight"

#: The kinds of parameter: any number in a range, some numbers in order, and values with no order.
NUMBER, STEPPED, CHOICE = "number", "stepped", "choice"

#: An interval holds 90% of the weight.
LOW, MEDIAN, HIGH = 0.05, 0.5, 0.95
