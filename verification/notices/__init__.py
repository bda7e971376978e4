"""Tell people what has become of their checks. Notices are made from the trail."""
