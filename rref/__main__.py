import sys

from rref.cli import main

sys.exit(main())
