"""A module for each family of things that HideIT finds."""
