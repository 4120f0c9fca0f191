"""The starter that `noah new` copies, and the checker behind `noah check`."""
