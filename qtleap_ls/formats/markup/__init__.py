"""HTML and Markdown, and what they share with XML formats."""
