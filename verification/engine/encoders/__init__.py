"""The pretrained neural models: download, export once, run."""
