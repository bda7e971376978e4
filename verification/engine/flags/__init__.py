"""Leads about a text: promotion, fabricated-news style and authorship."""
