"""Friend rooms (好友房) and practice tables: matches for points, never for gold."""
