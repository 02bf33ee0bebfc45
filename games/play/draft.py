from games.play.starting import force_of

__all__ = ["force_of"]
