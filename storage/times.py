"""Times are Unix seconds."""

MINUTE, HOUR, DAY = 60, 3600, 86400
