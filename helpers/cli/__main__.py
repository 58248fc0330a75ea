"""`python -m helpers.cli` is the `bayes-at-bat` command."""

import sys

from helpers.cli import main

sys.exit(main())
