"""Tables, figures and pages, made from runs with `analysis`."""
