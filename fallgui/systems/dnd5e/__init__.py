"""D&D 5e, and the article on ramming that is written for it."""
