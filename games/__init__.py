"""Everything that is played: the rules, bots, tables and rooms."""
