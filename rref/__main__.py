import sys

from rref.cli import command

if __name__ == "__main__":
    sys.exit(command())
