"""What is known of senses: WordNet, other languages' wordnets, domains and SemCor."""
