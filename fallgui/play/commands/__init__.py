"""What the GM can do. A command that is refused raises InputError and changes nothing."""
