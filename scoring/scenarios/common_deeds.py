"""Deeds that several Trench Crusade scenarios share, with the same condition in each."""

CAST_THEM_DOWN = "Cast Them Down: make an enemy fall 3″ or more"
DEATH_FROM_ABOVE = "Death From Above: take out an enemy with a diving charge"
HOLD_YOUR_GROUND = "Hold Your Ground: be the first warband to pass a Morale check"
FIRST_TO_PASS = "Hold Your Ground: 1 x Morale check passed"  # Its rule, for `KnownDeeds`.
RESIST_AND_BITE = "Resist and Bite: start an activation Down, and take out an enemy during it"
SNIPER = "Sniper: take out an enemy Elite with a shot at long range and into cover"
