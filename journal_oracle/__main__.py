import sys

from journal_oracle.frontends.cli import main

sys.exit(main())
