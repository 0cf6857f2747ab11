-- The erasures that this database has had: a digest of each id, and the time of the latest.
CREATE TABLE erased (
    digest TEXT PRIMARY KEY,
    at INTEGER NOT NULL
) WITHOUT ROWID;

-- What erased players had used up. A row is kept until a time, or until its tournament is over.
CREATE TABLE used (
    digest TEXT NOT NULL,
    value INTEGER NOT NULL,
    until INTEGER,
    tournament_id INTEGER,
    CHECK ((until IS NULL) != (tournament_id IS NULL))
);
CREATE INDEX used_by_digest ON used (digest);
INSERT INTO used SELECT digest, alias, (day + 1) * 86400, NULL FROM erased_today;
DROP TABLE erased_today;

-- When the bot first saw each copy of the database that it had made unasked.
CREATE TABLE leftovers (
    name TEXT PRIMARY KEY,
    seen_at INTEGER NOT NULL
) WITHOUT ROWID;

-- The side that a shared board is drawn from: 0 for South, and 1 for North.
ALTER TABLE games ADD COLUMN facing INTEGER NOT NULL DEFAULT 0 CHECK (facing IN (0, 1));

-- The games that count towards two players' running score.
CREATE INDEX games_by_pair ON games (south_id, north_id, guild_id, finished_at, result)
    WHERE level IS NULL AND result != 'aborted' AND NOT voided;

-- This did not say whether the offer was declined or withdrawn.
UPDATE games SET status = NULL WHERE status = 'declined';

-- The games that have ended since a player last acted, which a bare /move may still be meant for.
CREATE TABLE missed_endings (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;
CREATE INDEX missed_endings_by_game ON missed_endings (game_id);
INSERT OR IGNORE INTO missed_endings SELECT user_id, id FROM members JOIN games ON id = last_game_id
WHERE result IS NOT NULL AND user_id IN (south_id, north_id);

-- Members lose `last_game_id`. SQLite 3.30 cannot drop a column.
CREATE TABLE new_members (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    language TEXT,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
INSERT INTO new_members SELECT guild_id, user_id, name, language FROM members;
DROP TABLE members;
ALTER TABLE new_members RENAME TO members;
CREATE INDEX members_by_player ON members (user_id);

-- What a player last chose on the card that sets up a game with a friend.
CREATE TABLE last_choices (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    clock INTEGER NOT NULL,
    first TEXT NOT NULL,
    rated INTEGER NOT NULL,
    best_of INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;

CREATE INDEX rating_changes_by_time ON rating_changes (guild_id, variant, at, user_id);

-- A band now holds the ratings that are shown as one number, so the bands alone give any rank.
-- Python rounds a half to the even number, and SQLite rounds it up.
DELETE FROM rating_bands;
INSERT INTO rating_bands
SELECT guild_id, variant, tier, round(rating) - (rating = 2 * round(rating / 2) + 0.5), count(*)
FROM ratings GROUP BY 1, 2, 3, 4;

DROP TRIGGER rating_added;
CREATE TRIGGER rating_added AFTER INSERT ON ratings BEGIN
    INSERT INTO rating_bands VALUES (
        new.guild_id, new.variant, new.tier,
        round(new.rating) - (new.rating = 2 * round(new.rating / 2) + 0.5), 1
    ) ON CONFLICT (guild_id, variant, tier, band) DO UPDATE SET players = players + 1;
END;

DROP TRIGGER rating_removed;
CREATE TRIGGER rating_removed AFTER DELETE ON ratings BEGIN
    UPDATE rating_bands SET players = players - 1
    WHERE guild_id = old.guild_id AND variant = old.variant AND tier = old.tier
        AND band = round(old.rating) - (old.rating = 2 * round(old.rating / 2) + 0.5);
END;

DROP TRIGGER rating_changed;
CREATE TRIGGER rating_changed AFTER UPDATE OF rating, tier ON ratings BEGIN
    UPDATE rating_bands SET players = players - 1
    WHERE guild_id = old.guild_id AND variant = old.variant AND tier = old.tier
        AND band = round(old.rating) - (old.rating = 2 * round(old.rating / 2) + 0.5);
    INSERT INTO rating_bands VALUES (
        new.guild_id, new.variant, new.tier,
        round(new.rating) - (new.rating = 2 * round(new.rating / 2) + 0.5), 1
    ) ON CONFLICT (guild_id, variant, tier, band) DO UPDATE SET players = players + 1;
END;

-- How many players have each score in a month, so that a rank is a short sum here too.
CREATE TABLE month_bands (
    guild_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    month TEXT NOT NULL,
    points REAL NOT NULL,
    losses INTEGER NOT NULL,
    players INTEGER NOT NULL CHECK (players >= 0),
    PRIMARY KEY (guild_id, variant, month, points, losses)
) WITHOUT ROWID;
INSERT INTO month_bands
SELECT guild_id, variant, month, points, losses, count(*) FROM month_results GROUP BY 1, 2, 3, 4, 5;

CREATE TRIGGER month_result_added AFTER INSERT ON month_results BEGIN
    INSERT INTO month_bands VALUES (new.guild_id, new.variant, new.month, new.points, new.losses, 1)
    ON CONFLICT (guild_id, variant, month, points, losses) DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER month_result_removed AFTER DELETE ON month_results BEGIN
    UPDATE month_bands SET players = players - 1
    WHERE guild_id = old.guild_id AND variant = old.variant AND month = old.month
        AND points = old.points AND losses = old.losses;
END;

CREATE TRIGGER month_result_changed AFTER UPDATE OF points, losses ON month_results BEGIN
    UPDATE month_bands SET players = players - 1
    WHERE guild_id = old.guild_id AND variant = old.variant AND month = old.month
        AND points = old.points AND losses = old.losses;
    INSERT INTO month_bands VALUES (new.guild_id, new.variant, new.month, new.points, new.losses, 1)
    ON CONFLICT (guild_id, variant, month, points, losses) DO UPDATE SET players = players + 1;
END;

-- The highest level that each player has beaten without help in a server, and when they first did.
CREATE TABLE best_levels (
    guild_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    level INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, variant)
) WITHOUT ROWID;
CREATE INDEX best_levels_by_rank ON best_levels (guild_id, variant, level DESC, at, user_id);

CREATE TABLE level_bands (
    guild_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    level INTEGER NOT NULL,
    players INTEGER NOT NULL CHECK (players >= 0),
    PRIMARY KEY (guild_id, variant, level)
) WITHOUT ROWID;

CREATE TRIGGER best_level_added AFTER INSERT ON best_levels BEGIN
    INSERT INTO level_bands VALUES (new.guild_id, new.variant, new.level, 1)
    ON CONFLICT (guild_id, variant, level) DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER best_level_removed AFTER DELETE ON best_levels BEGIN
    UPDATE level_bands SET players = players - 1
    WHERE guild_id = old.guild_id AND variant = old.variant AND level = old.level;
END;

-- A player's rows are made again from their games when one is won, or a win stops counting.
-- Writing `+guild_id` has the seats' indexes serve, rather than a walk through the server's games.
CREATE TRIGGER computer_beaten AFTER UPDATE OF result, voided, helped, level ON games
WHEN new.level AND new.guild_id AND new.result = CASE new.south_id WHEN 0 THEN 'north' ELSE 'south' END
BEGIN
    DELETE FROM best_levels WHERE user_id = new.south_id + new.north_id AND guild_id = new.guild_id;
    INSERT INTO best_levels SELECT guild_id, variant, user_id, max(level), at FROM (
        SELECT guild_id, substr(rules, 1, instr(rules || ':', ':') - 1) AS variant,
            south_id + north_id AS user_id, level, min(finished_at) AS at
        FROM games WHERE (
            south_id = new.south_id + new.north_id AND result = 'south'
            OR north_id = new.south_id + new.north_id AND result = 'north'
        ) AND +guild_id = new.guild_id AND level
            AND NOT helped AND NOT voided AND duel_day IS NULL AND (start IS NULL OR fair)
        GROUP BY 2, 4
    ) GROUP BY variant;
END;

-- This runs the trigger once for each player who has beaten the computer.
UPDATE games SET result = result WHERE id IN (
    SELECT min(id) FROM games
    WHERE level AND result = CASE south_id WHEN 0 THEN 'north' ELSE 'south' END
    GROUP BY guild_id, south_id + north_id
);
-- An erasure that is under way has yet to delete its player's games.
DELETE FROM best_levels WHERE user_id IN (SELECT player_id FROM erasures);

-- Each server's morning post. The first three columns after the key are for one that a player
-- switched on.
CREATE TABLE mornings (
    guild_id INTEGER PRIMARY KEY,
    channel_id INTEGER,
    user_id INTEGER,
    language TEXT,
    stopped BOOLEAN NOT NULL DEFAULT 0 CHECK (stopped IN (0, 1)),
    switched_on_at INTEGER NOT NULL DEFAULT 0,
    day INTEGER NOT NULL DEFAULT 0,
    posted_at INTEGER NOT NULL DEFAULT 0,
    tried_at INTEGER
);
CREATE INDEX mornings_by_player ON mornings (user_id);
CREATE INDEX games_by_finish ON games (guild_id, finished_at) WHERE finished_at IS NOT NULL;

-- It takes the place of a club's daily post, which came at 01:00 UTC. Its job plans itself anew.
INSERT INTO mornings (guild_id, posted_at)
SELECT guild_id, issue * 86400 + 3600 FROM club_posts WHERE kind = 'daily';
DELETE FROM club_posts WHERE kind = 'daily';
UPDATE agenda SET due_at = due_at - 86400 WHERE task = 'daily' AND kind = 'server';

-- A player has one try at each game's duel of a date.
DROP INDEX games_by_duel;
CREATE UNIQUE INDEX games_by_duel ON games (south_id, duel_day, rules) WHERE duel_day IS NOT NULL;

-- Release 3 did not record a choice of plain Kalah, so such a server keeps its mixed puzzles.
ALTER TABLE servers ADD COLUMN chose_game BOOLEAN NOT NULL DEFAULT 0 CHECK (chose_game IN (0, 1));
UPDATE servers SET chose_game = rules != 'kalah' OR fair;

-- A date now has a puzzle in each game, and one that is solved too late has no streak.
CREATE TABLE new_puzzle_results (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    misses INTEGER NOT NULL CHECK (misses >= 0),
    solved_at INTEGER,
    streak INTEGER NOT NULL CHECK (streak = 0 OR solved_at IS NOT NULL),
    variant TEXT NOT NULL DEFAULT '',
    step INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, day, guild_id, variant)
) WITHOUT ROWID;
INSERT INTO new_puzzle_results SELECT *, '', 0 FROM puzzle_results;
DROP TABLE puzzle_results;
ALTER TABLE new_puzzle_results RENAME TO puzzle_results;
CREATE INDEX puzzle_results_by_server ON puzzle_results (guild_id, day);

-- Positions that people set for a channel, with the answer, and each person's one try.
CREATE TABLE set_positions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    can_post BOOLEAN NOT NULL CHECK (can_post IN (0, 1)),
    language TEXT NOT NULL,
    rules TEXT NOT NULL,
    start TEXT NOT NULL,
    moves TEXT NOT NULL,
    played_at INTEGER NOT NULL,
    best TEXT NOT NULL,
    win_within INTEGER,
    set_at INTEGER NOT NULL,
    shown INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX set_positions_by_player ON set_positions (user_id, set_at);
CREATE INDEX set_positions_by_server ON set_positions (guild_id);
CREATE INDEX set_positions_by_message ON set_positions (message_id);
CREATE TABLE position_tries (
    position_id INTEGER NOT NULL REFERENCES set_positions ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    pit TEXT NOT NULL,
    tried_at INTEGER NOT NULL,
    PRIMARY KEY (position_id, user_id)
) WITHOUT ROWID;
CREATE INDEX position_tries_by_player ON position_tries (user_id);

-- The games that have been searched for a player's mistakes, and the mistakes that come back.
CREATE TABLE searched_games (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;
CREATE INDEX searched_games_by_game ON searched_games (game_id);
CREATE TABLE mistakes (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    best TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    after_turn INTEGER,
    solved BOOLEAN NOT NULL DEFAULT 0 CHECK (solved IN (0, 1)),
    PRIMARY KEY (user_id, game_id, number)
) WITHOUT ROWID;
CREATE INDEX mistakes_by_game ON mistakes (game_id);

-- Who played a studied line: those of a stored game, or the two names that a file gave.
ALTER TABLE studies ADD COLUMN game_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE studies ADD COLUMN south TEXT NOT NULL DEFAULT '';
ALTER TABLE studies ADD COLUMN north TEXT NOT NULL DEFAULT '';

-- The player is barred, but by a manager who could gain by it here, so they keep their place.
ALTER TABLE entrants ADD COLUMN spared INTEGER NOT NULL DEFAULT 0;

-- A tournament that has finished keeps the order and the title that were announced.
ALTER TABLE tournaments ADD COLUMN ranked_as_release_3 BOOLEAN NOT NULL DEFAULT 0
    CHECK (ranked_as_release_3 IN (0, 1));
UPDATE tournaments SET ranked_as_release_3 = 1 WHERE state = 'finished';

-- The seconds for which each player has stood ready. Release 3 kept only the last press.
ALTER TABLE pairings ADD COLUMN south_ready_for INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN north_ready_for INTEGER NOT NULL DEFAULT 0;
UPDATE pairings SET south_ready_for = 900 WHERE south_ready_until;
UPDATE pairings SET north_ready_for = 900 WHERE north_ready_until;

-- Discord has no Kazakh, so it is offered once to those who are likely to want it.
ALTER TABLE preferences ADD COLUMN offered_kazakh BOOLEAN NOT NULL DEFAULT 0
    CHECK (offered_kazakh IN (0, 1));
