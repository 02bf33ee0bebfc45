from games.log.sql import game_row

__all__ = ["game_row"]
