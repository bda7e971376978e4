"""A form or a call that is sent twice, by a double click, a reload or a retry, is acted on once."""
