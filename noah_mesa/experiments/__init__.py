"""Many runs of any model at once. Start reading at `sweep`.

An `Experiment` turns what was asked for into `Run`s, and a `Runner` plays the missing ones.
"""
