"""A whole draft, speech or transcript: its statements, speakers, links and contradictions."""
