"""`python -m noah_mesa` is the `noah` command."""

import sys

from noah_mesa.cli import main

sys.exit(main())
