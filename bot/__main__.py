"""`python -m bot` is `direperil`."""

from bot.cli import main

if __name__ == "__main__":
    main(prog_name="direperil")
