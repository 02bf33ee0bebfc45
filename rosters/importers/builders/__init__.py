"""Files and printouts whose layout a list builder fixes, so that little has to be guessed."""
