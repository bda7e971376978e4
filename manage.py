#!/usr/bin/env python
"""The `factcheck` command, under the name that Django developers look for."""

from factcheck.cli import main

if __name__ == "__main__":
    main()
