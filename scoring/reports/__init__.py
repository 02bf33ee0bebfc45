"""What a battle report says of a game. It is given the public state, and so tells no secret."""
