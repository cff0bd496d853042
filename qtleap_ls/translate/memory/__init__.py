"""The Memory block: finding people's translations, and putting new values into them."""
