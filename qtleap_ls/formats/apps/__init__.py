"""The catalogs of apps: a file for each format, and in `common` what they share."""
