"""The newsroom's documents, earlier fact-checks, authors and source ratings."""
