"""An organiser's list of people, read into tables that a banquet can be opened with."""
