"""Accept new checks: from the box, a batch file, the API or the example."""
