"""The statistics of `calibrate`. They know nothing of models, and see only arrays and tables."""
