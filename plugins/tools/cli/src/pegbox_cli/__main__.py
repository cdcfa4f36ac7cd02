"""`python -m pegbox_cli` is the `pegbox` command."""

from pegbox_cli.main import main

if __name__ == "__main__":
    main(prog_name="pegbox")
