-- A game holds its own clock, tables get the names that the code uses, a challenge can hold a first
-- turn, and there is a daily duel.

ALTER TABLE postings RENAME TO messages;
ALTER TABLE messages RENAME COLUMN reach TO access;
-- Where a board can go back to, once it has moved.
ALTER TABLE messages ADD COLUMN first_channel_id INTEGER;
ALTER TABLE messages ADD COLUMN previous_channel_id INTEGER;
-- Counts the changes to be shown, so that showing an older one does not count for a newer.
ALTER TABLE messages ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
DROP INDEX postings_by_server;
DROP INDEX postings_failing;
CREATE INDEX messages_by_server ON messages (guild_id);
CREATE INDEX messages_failing ON messages (guild_id) WHERE failing_since IS NOT NULL;

CREATE TABLE new_games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    rules TEXT NOT NULL,
    -- A position, or NULL for the classic start.
    start TEXT,
    -- The start was drawn from the fair ones.
    fair BOOLEAN NOT NULL DEFAULT 0 CHECK (fair IN (0, 1)),
    moves TEXT NOT NULL CHECK (moves NOT GLOB '*[^A-Za-z]*'),
    revision INTEGER NOT NULL CHECK (revision >= (moves != '')),
    south_id INTEGER NOT NULL,
    north_id INTEGER NOT NULL CHECK (north_id != south_id),
    mover_id INTEGER CHECK (mover_id IN (south_id, north_id)),
    rated BOOLEAN NOT NULL CHECK (rated IN (0, 1)),
    -- Asked for as rated, whatever became of that. A rematch asks for the same.
    meant_rated BOOLEAN NOT NULL DEFAULT 0 CHECK (meant_rated IN (0, 1)),
    level INTEGER CHECK (level BETWEEN 1 AND 6),
    -- Against the computer, the player had a hint, took a move back or studied the position.
    helped BOOLEAN NOT NULL DEFAULT 0 CHECK (helped IN (0, 1)),
    -- The pits of a running game past its opening, by which the game at a position is found.
    pits TEXT,
    -- The seconds for each move or, with an increment, for the whole game.
    clock INTEGER CHECK (clock > 0),
    increment INTEGER CHECK (increment >= 0),
    -- Each player's seconds when this move began. There is no deadline until the board is up.
    mover_left INTEGER NOT NULL DEFAULT 0 CHECK (mover_left >= 0),
    other_left INTEGER NOT NULL DEFAULT 0 CHECK (other_left >= 0),
    deadline INTEGER,
    -- The latest revision that the shared board has shown.
    shown_revision INTEGER NOT NULL DEFAULT -1,
    started_at INTEGER NOT NULL,
    finished_at INTEGER,
    result TEXT CHECK (result IN ('south', 'north', 'draw', 'aborted')),
    reason TEXT,
    voided BOOLEAN NOT NULL DEFAULT 0 CHECK (NOT (voided AND rated)),
    -- A rematch of it has begun.
    rematched BOOLEAN NOT NULL DEFAULT 0 CHECK (rematched IN (0, 1)),
    tournament_id INTEGER REFERENCES tournaments,
    round INTEGER,
    offer TEXT CHECK (offer IN ('draw', 'takeback')),
    offer_by INTEGER CHECK (offer_by IN (south_id, north_id)),
    -- What the board says about this turn, until the next move.
    status TEXT,
    -- The revision from which each player may make their next offer.
    south_may_offer INTEGER NOT NULL DEFAULT 0,
    north_may_offer INTEGER NOT NULL DEFAULT 0,
    south_acted_at INTEGER NOT NULL DEFAULT 0,
    north_acted_at INTEGER NOT NULL DEFAULT 0,
    CHECK ((level IS NOT NULL) = (0 IN (south_id, north_id))),
    CHECK (level IS NULL OR NOT rated),
    CHECK ((result IS NULL) = (finished_at IS NULL)),
    CHECK ((result IS NULL) = (reason IS NULL)),
    CHECK ((result IS NULL) = (mover_id IS NOT NULL)),
    CHECK ((offer IS NULL) = (offer_by IS NULL)),
    CHECK (result IS NULL OR offer IS NULL),
    CHECK (deadline IS NULL OR (clock IS NOT NULL AND result IS NULL))
);
INSERT INTO new_games SELECT
    id, games.guild_id, rules, start, fair, moves, revision, south_id, north_id, mover_id, rated,
    meant_rated, level, assisted, fingerprint, clock, games.increment, coalesce(mover_left, 0),
    coalesce(other_left, 0), deadline, CASE WHEN deadline THEN revision ELSE -1 END,
    started_at, finished_at, result, reason, voided, rematched,
    tournament_id, round, offer, offer_by, nullif(notice, 'random'), south_may_offer,
    north_may_offer, south_acted_at, north_acted_at
FROM games LEFT JOIN clocks ON game_id = id;

-- A paused clock starts again once its board has been shown.
INSERT OR IGNORE INTO agenda (task, kind, subject_id, due_at, lane)
SELECT 'show', kind, subject_id, 0, channel_id FROM clocks
JOIN messages ON kind = 'game' AND subject_id = game_id WHERE pause IS NOT NULL;
DELETE FROM agenda WHERE task IN ('clock', 'warning')
    AND subject_id IN (SELECT game_id FROM clocks WHERE pause IS NOT NULL);
-- A game against the computer is set aside when it has been idle, as any game with no clock is.
INSERT INTO agenda (task, kind, subject_id, due_at, lane)
SELECT 'timeout', kind, subject_id, 0, channel_id FROM games
JOIN messages ON kind = 'game' AND subject_id = id WHERE level AND result IS NULL;
UPDATE OR IGNORE agenda SET task = CASE task
    WHEN 'touch_up' THEN 'show' WHEN 'alert' THEN 'turn' ELSE 'timeout' END
WHERE task IN ('touch_up', 'alert', 'clock', 'set_aside');
DELETE FROM agenda WHERE task IN ('touch_up', 'erase');

DELETE FROM sqlite_sequence WHERE name = 'new_games';
INSERT INTO sqlite_sequence SELECT 'new_games', seq FROM sqlite_sequence WHERE name = 'games';
DROP TABLE clocks;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE INDEX games_by_south ON games (south_id, guild_id, finished_at);
CREATE INDEX games_by_north ON games (north_id, guild_id, finished_at);
CREATE INDEX games_against_computer ON games (guild_id) WHERE level IS NOT NULL;
CREATE UNIQUE INDEX games_by_round ON games (tournament_id, round, south_id)
    WHERE tournament_id IS NOT NULL;
CREATE INDEX games_running ON games (guild_id) WHERE result IS NULL;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_pits ON games (pits) WHERE pits IS NOT NULL;

-- Time that a player has been given. Each cause counts once for each side in a game.
CREATE TABLE extensions (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side INTEGER NOT NULL CHECK (side IN (0, 1)),
    cause TEXT NOT NULL,
    PRIMARY KEY (game_id, side, cause)
) WITHOUT ROWID;

ALTER TABLE alerts RENAME COLUMN call TO kind;
-- It went by DM with a board to play on, because its player cannot use the shared one.
ALTER TABLE alerts ADD COLUMN has_board BOOLEAN NOT NULL DEFAULT 0 CHECK (has_board IN (0, 1));

-- What a player could not be told, and is to hear when they next use the bot.
CREATE TABLE missed_alerts (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject_id INTEGER NOT NULL,
    missed_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, kind, subject_id)
) WITHOUT ROWID;
INSERT INTO missed_alerts
SELECT user_id, guild_id, kind, subject_id, strftime('%s', 'now') FROM notices WHERE NOT told;

-- The channels in which a player has been told what the bot lacks there.
CREATE TABLE tips (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, channel_id)
) WITHOUT ROWID;
INSERT INTO tips SELECT user_id, guild_id, subject_id FROM notices WHERE told;
DROP TABLE notices;

ALTER TABLE guards RENAME TO blocks;
DROP INDEX guards_that_lapse;
CREATE INDEX blocks_that_lapse ON blocks (other_id) WHERE NOT blocked;

-- Erased players whose games, up to `last_game_id`, are still being moved to their alias.
CREATE TABLE erasures (
    alias INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL,
    last_game_id INTEGER NOT NULL
);

-- The challenger's first turn, and the start that it was played from.
ALTER TABLE challenges ADD COLUMN start TEXT;
ALTER TABLE challenges ADD COLUMN moves TEXT NOT NULL DEFAULT '';

-- The UTC day whose duel a game is. Its player sits South, and has one try.
ALTER TABLE games ADD COLUMN duel_day INTEGER;
CREATE UNIQUE INDEX games_by_duel ON games (south_id, duel_day) WHERE duel_day IS NOT NULL;

-- A duel is on the table of each server in which its player opened it.
CREATE TABLE duels (
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    -- NULL until the game has been finished.
    margin INTEGER,
    PRIMARY KEY (guild_id, day, user_id)
) WITHOUT ROWID;
CREATE INDEX duels_by_game ON duels (game_id);
CREATE INDEX duels_by_player ON duels (user_id);

-- The practice puzzles that a player has been given, in any place.
CREATE TABLE practice (
    user_id INTEGER NOT NULL,
    puzzle_id INTEGER NOT NULL,
    -- Counts up with each one that they are given, so the lowest was seen longest ago.
    turn INTEGER NOT NULL,
    -- Its difficulty came from their rating, and so will the next one's.
    by_rating BOOLEAN NOT NULL CHECK (by_rating IN (0, 1)),
    -- NULL until their first try has ended.
    first_try TEXT CHECK (first_try IN ('solved', 'missed')),
    PRIMARY KEY (user_id, puzzle_id)
) WITHOUT ROWID;

CREATE TABLE puzzle_ratings (
    user_id INTEGER PRIMARY KEY,
    rating INTEGER NOT NULL,
    tries INTEGER NOT NULL CHECK (tries > 0)
);

-- Matches. Each game holds its match's length, and each after the first holds the first one's id.
ALTER TABLE challenges ADD COLUMN best_of INTEGER NOT NULL DEFAULT 1 CHECK (best_of > 0);
ALTER TABLE games ADD COLUMN best_of INTEGER NOT NULL DEFAULT 1 CHECK (best_of > 0);
ALTER TABLE games ADD COLUMN match_id INTEGER;
CREATE INDEX games_by_match ON games (match_id) WHERE match_id IS NOT NULL;

-- Leagues and knockouts. Tournaments that are stored already are Swiss.
ALTER TABLE tournaments ADD COLUMN format TEXT NOT NULL DEFAULT 'swiss'
    CHECK (format IN ('swiss', 'league', 'knockout'));
-- How often each pair meets in a league, or how long a knockout's matches are.
ALTER TABLE tournaments ADD COLUMN games INTEGER NOT NULL DEFAULT 1 CHECK (games > 0);
-- How long a round is open, and when the current one closes.
ALTER TABLE tournaments ADD COLUMN days INTEGER CHECK (days > 0);
ALTER TABLE tournaments ADD COLUMN closes_at INTEGER;
-- The finished tournament from whose top its players came.
ALTER TABLE tournaments ADD COLUMN after_id INTEGER;
ALTER TABLE entrants ADD COLUMN seed INTEGER;

-- Who meets whom in a round. With no north_id, it is a bye.
CREATE TABLE pairings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round INTEGER NOT NULL,
    south_id INTEGER NOT NULL,
    north_id INTEGER CHECK (north_id != south_id),
    -- Until when each player last said that they were ready to play.
    south_ready_until INTEGER,
    north_ready_until INTEGER,
    -- A result that was not played out here. It overrides the pairing's games.
    ruling TEXT CHECK (ruling IN ('south', 'north', 'draw', 'aborted')),
    reason TEXT CHECK (reason IN ('missed', 'forfeit', 'decided')),
    ruled_at INTEGER,
    CHECK ((ruling IS NULL) = (reason IS NULL)),
    UNIQUE (tournament_id, round, south_id)
);
CREATE INDEX pairings_by_south ON pairings (south_id);
CREATE INDEX pairings_by_north ON pairings (north_id);
INSERT INTO pairings (id, tournament_id, round, south_id, north_id)
SELECT id, tournament_id, round, south_id, north_id FROM games WHERE tournament_id IS NOT NULL;
INSERT INTO pairings (tournament_id, round, south_id) SELECT * FROM byes;
DROP TABLE byes;
ALTER TABLE games ADD COLUMN pairing_id INTEGER;
UPDATE games SET pairing_id = id WHERE tournament_id IS NOT NULL;
DROP INDEX games_by_round;
CREATE INDEX games_by_round ON games (tournament_id, round) WHERE tournament_id IS NOT NULL;

-- A bar now passes a title on, so tournaments with a barred player are settled again.
INSERT OR IGNORE INTO agenda (task, kind, subject_id, due_at, lane)
SELECT 'pair', 'tournament', id, 0, 'pair:' || id FROM tournaments
JOIN entrants ON tournament_id = id JOIN bars USING (guild_id, user_id)
WHERE state IN ('running', 'finished');
-- The others keep their final standings, in which a player who never moved had no rank.
UPDATE entrants SET status = 'absent' WHERE status = 'in' AND tournament_id IN (
    SELECT id FROM tournaments WHERE state = 'finished' EXCEPT
    SELECT id FROM tournaments JOIN entrants ON tournament_id = id JOIN bars USING (guild_id, user_id)
) AND NOT EXISTS (
    SELECT 1 FROM games WHERE tournament_id = entrants.tournament_id AND NOT voided AND (
        (south_id = user_id AND moves GLOB '*[A-Z]*') OR (north_id = user_id AND moves GLOB '*[a-z]*')
    )
);

-- The ids of each table that were skipped after a restore, because old buttons may carry them.
CREATE TABLE lost_ids (
    name TEXT NOT NULL,
    first_id INTEGER NOT NULL,
    last_id INTEGER NOT NULL
);
ALTER TABLE games ADD COLUMN least_revision INTEGER NOT NULL DEFAULT 0;

-- The seconds that each move took, with commas between. One that is not known is left empty.
ALTER TABLE games ADD COLUMN move_times TEXT NOT NULL DEFAULT '';
-- When the game came to its present position.
ALTER TABLE games ADD COLUMN moved_at INTEGER;

-- What has been played in a server: one book for the whole club, as user 0, and one for each player.
CREATE TABLE books (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    UNIQUE (guild_id, user_id)
);
CREATE INDEX books_by_player ON books (user_id);

-- It has no foreign keys, since each would need a second index as large as the table.
CREATE TABLE book_moves (
    book_id INTEGER NOT NULL,
    -- A digest of the rules and the position.
    position INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    move TEXT NOT NULL,
    -- What the mover scored in that game.
    half_points INTEGER NOT NULL CHECK (half_points IN (0, 1, 2)),
    PRIMARY KEY (book_id, position, game_id)
) WITHOUT ROWID;

-- Only for a position with more than 32 games. The others, which are most, are added up when asked.
CREATE TABLE book_totals (
    book_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    move TEXT NOT NULL,
    games INTEGER NOT NULL CHECK (games >= 0),
    half_points INTEGER NOT NULL CHECK (half_points BETWEEN 0 AND 2 * games),
    PRIMARY KEY (book_id, position, move)
) WITHOUT ROWID;

CREATE TRIGGER position_became_common BEFORE INSERT ON book_moves
WHEN NOT EXISTS (SELECT 1 FROM book_totals WHERE book_id = new.book_id AND position = new.position)
    AND (SELECT count(*) FROM book_moves WHERE book_id = new.book_id AND position = new.position) >= 32
BEGIN
    INSERT INTO book_totals SELECT book_id, position, move, count(*), sum(half_points)
    FROM book_moves WHERE book_id = new.book_id AND position = new.position GROUP BY move;
END;

CREATE TRIGGER book_move_added AFTER INSERT ON book_moves
WHEN EXISTS (SELECT 1 FROM book_totals WHERE book_id = new.book_id AND position = new.position)
BEGIN
    INSERT INTO book_totals VALUES (new.book_id, new.position, new.move, 1, new.half_points)
    ON CONFLICT (book_id, position, move)
    DO UPDATE SET games = games + 1, half_points = half_points + new.half_points;
END;

CREATE TRIGGER book_move_removed AFTER DELETE ON book_moves BEGIN
    UPDATE book_totals SET games = games - 1, half_points = half_points - old.half_points
    WHERE book_id = old.book_id AND position = old.position AND move = old.move;
    DELETE FROM book_totals WHERE book_id = old.book_id AND position = old.position AND games = 0;
END;

-- Games that have ended or been voided since the books last heard of them.
CREATE TABLE games_to_file (game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE);
INSERT INTO games_to_file
SELECT id FROM games WHERE result IS NOT NULL AND guild_id != 0 AND level IS NULL;
INSERT INTO agenda (task, kind, subject_id, due_at, lane, cosmetic)
SELECT 'file_games', 'bot', 0, 0, 'file_games:0', 1 FROM games_to_file LIMIT 1;
