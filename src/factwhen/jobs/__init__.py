"""Long runs that lose nothing: the journal, and saving safely."""
