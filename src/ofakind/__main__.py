"""`python -m ofakind` is the same as `ofakind`."""

from ofakind.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
