"""Making a translation's pronouns agree with their antecedents."""
