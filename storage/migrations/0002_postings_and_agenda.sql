-- A game is parted from where it is shown (postings), its clock, and what is due (agenda).

-- The one live message about a game, a challenge or a tournament.
CREATE TABLE postings (
    kind TEXT NOT NULL,
    subject_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    reach TEXT NOT NULL CHECK (reach IN ('channel', 'token', 'private')),
    message_id INTEGER,
    language TEXT NOT NULL,
    wants_thread BOOLEAN NOT NULL DEFAULT 0 CHECK (wants_thread IN (0, 1)),
    -- Since when every try to show it has failed.
    failing_since INTEGER,
    PRIMARY KEY (kind, subject_id)
) WITHOUT ROWID;
CREATE INDEX postings_by_server ON postings (guild_id);
CREATE INDEX postings_failing ON postings (guild_id) WHERE failing_since IS NOT NULL;

-- One row for each running game that has a clock.
CREATE TABLE clocks (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    seconds INTEGER NOT NULL CHECK (seconds > 0),
    -- NULL where `seconds` is for each move, not for the whole game.
    increment INTEGER CHECK (increment >= 0),
    -- Time in hand when the clock last started or stopped.
    mover_left INTEGER NOT NULL CHECK (mover_left >= 0),
    other_left INTEGER NOT NULL CHECK (other_left >= 0),
    deadline INTEGER,
    pause TEXT,
    paused_at INTEGER,
    CHECK ((deadline IS NULL) = (pause IS NOT NULL)),
    CHECK ((pause IS NULL) = (paused_at IS NULL))
);
CREATE INDEX clocks_by_deadline ON clocks (deadline) WHERE deadline IS NOT NULL;

-- AUTOINCREMENT: an item that is scheduled again gets a higher id, so finishing the old one
-- cannot remove it.
CREATE TABLE agenda (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    task TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL DEFAULT 0,
    due_at INTEGER NOT NULL,
    -- Items of one lane are done one at a time. It is a channel's id, or else a name.
    lane NOT NULL,
    cosmetic BOOLEAN NOT NULL DEFAULT 0 CHECK (cosmetic IN (0, 1)),
    tries INTEGER NOT NULL DEFAULT 0,
    UNIQUE (subject_id, kind, task, user_id)
);
CREATE INDEX agenda_by_time ON agenda (cosmetic, due_at);

-- What a player is to hear when they next use the bot. One that is `told` is kept so as not to
-- be told again.
CREATE TABLE notices (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject_id INTEGER NOT NULL,
    told BOOLEAN NOT NULL DEFAULT 0 CHECK (told IN (0, 1)),
    PRIMARY KEY (user_id, guild_id, kind, subject_id)
) WITHOUT ROWID;

-- The lines on a player's study boards. AUTOINCREMENT: an old button must never name a new one.
CREATE TABLE studies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    rules TEXT NOT NULL,
    start TEXT NOT NULL,
    moves TEXT NOT NULL CHECK (moves NOT GLOB '*[^A-Za-z]*'),
    opened_at INTEGER NOT NULL
);
CREATE INDEX studies_by_player ON studies (user_id);

-- Rating changes that were worked out from a rating that has since been corrected.
CREATE TABLE stale_changes (
    id INTEGER PRIMARY KEY REFERENCES rating_changes ON DELETE CASCADE,
    guild_id INTEGER NOT NULL
);
CREATE INDEX stale_changes_by_server ON stale_changes (guild_id, id);

ALTER TABLE servers ADD COLUMN fair BOOLEAN NOT NULL DEFAULT 0 CHECK (fair IN (0, 1));

ALTER TABLE preferences ADD COLUMN by_dm BOOLEAN NOT NULL DEFAULT 0 CHECK (by_dm IN (0, 1));
ALTER TABLE preferences ADD COLUMN dm_refused BOOLEAN NOT NULL DEFAULT 0 CHECK (dm_refused IN (0, 1));

-- What keeps one person from being pestered by another.
CREATE TABLE guards (
    user_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    blocked BOOLEAN NOT NULL CHECK (blocked IN (0, 1)),
    declined_at INTEGER NOT NULL,
    pinged_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, other_id)
) WITHOUT ROWID;
CREATE INDEX guards_that_lapse ON guards (other_id) WHERE NOT blocked;

-- Who had a rated game on the day of their erasure, so that it is no way round the daily limit.
CREATE TABLE erased_today (
    digest TEXT NOT NULL,
    alias INTEGER NOT NULL,
    day INTEGER NOT NULL
);

-- The language that a player last used the bot in, and the game that they last played or called up.
ALTER TABLE members ADD COLUMN language TEXT;
ALTER TABLE members ADD COLUMN last_game_id INTEGER;

-- A server's club.
ALTER TABLE servers ADD COLUMN timezone TEXT;
ALTER TABLE servers ADD COLUMN channel_id INTEGER;
ALTER TABLE servers ADD COLUMN founder_language TEXT;
ALTER TABLE servers ADD COLUMN daily BOOLEAN NOT NULL DEFAULT 1 CHECK (daily IN (0, 1));
ALTER TABLE servers ADD COLUMN monthly BOOLEAN NOT NULL DEFAULT 1 CHECK (monthly IN (0, 1));
ALTER TABLE servers ADD COLUMN keep_games BOOLEAN NOT NULL DEFAULT 0 CHECK (keep_games IN (0, 1));
ALTER TABLE servers ADD COLUMN champion_role_id INTEGER;
ALTER TABLE servers ADD COLUMN organiser_role_id INTEGER;

-- The latest of each kind of post that a club makes by itself.
CREATE TABLE club_posts (
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    -- Which one: a puzzle's day, a podium's month, or a panel's channel.
    issue INTEGER NOT NULL,
    message_id INTEGER,
    -- Set while it is being sent.
    tried_at INTEGER,
    PRIMARY KEY (guild_id, kind)
) WITHOUT ROWID;

-- Who has a champion's role from the bot. It takes a role from nobody else.
CREATE TABLE champions (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, role_id)
) WITHOUT ROWID;

CREATE TABLE bars (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    barred_at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- A barred player's games, which are voided a few at a time.
CREATE TABLE games_to_void (
    guild_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game_id)
) WITHOUT ROWID;

-- Servers that the bot is not in. One whose commands have been used since still has the app.
ALTER TABLE departures RENAME TO absences;
ALTER TABLE absences ADD COLUMN used_at INTEGER;
UPDATE absences SET used_at = (
    SELECT max(at) FROM (
        SELECT max(started_at, south_acted_at, north_acted_at) AS at
        FROM games WHERE guild_id = absences.guild_id
        UNION ALL SELECT solved_at FROM puzzle_results WHERE guild_id = absences.guild_id
    ) WHERE at > left_at
);

INSERT INTO postings (kind, subject_id, guild_id, channel_id, message_id, language, reach)
SELECT *, CASE WHEN guild_id IN (SELECT guild_id FROM absences WHERE used_at)
    THEN 'token' ELSE 'channel' END
FROM (
    SELECT 'game', id, guild_id, channel_id, message_id, language FROM games UNION ALL
    SELECT 'challenge', id, guild_id, channel_id, message_id, language FROM challenges UNION ALL
    SELECT 'tournament', id, guild_id, channel_id, message_id, language FROM tournaments
);
UPDATE postings SET wants_thread = 1
WHERE kind = 'game' AND message_id IS NULL
    AND subject_id IN (SELECT id FROM games WHERE tournament_id AND result IS NULL)
    AND guild_id IN (SELECT guild_id FROM servers WHERE threads);

-- A clock whose board is missing, or may be out of date, waits until that has been shown.
INSERT INTO clocks
SELECT id, guild_id, clock, NULL, clock, clock,
    CASE WHEN runs THEN deadline END,
    CASE WHEN NOT runs THEN 'unshown' END,
    CASE WHEN NOT runs THEN coalesce((SELECT value FROM meta WHERE key = 'alive_at'), started_at) END
FROM (
    SELECT *, deadline IS NOT NULL AND message_id IS NOT NULL AND redraw_at IS NULL AS runs
    FROM games
)
WHERE result IS NULL AND clock IS NOT NULL;

INSERT INTO agenda (task, kind, subject_id, user_id, due_at, lane)
SELECT task, kind, subject_id, user_id, due_at, CASE WHEN task IN ('think', 'pair')
    THEN task || ':' || subject_id ELSE channel_id END
FROM postings JOIN (
    SELECT 'show' AS task, 'game' AS kind, id AS subject_id, 0 AS user_id, 0 AS due_at FROM games
    WHERE redraw_at IS NOT NULL OR id IN (SELECT game_id FROM clocks WHERE pause IS NOT NULL)
    UNION ALL SELECT 'clock', 'game', game_id, 0, coalesce(deadline, 0) FROM clocks
    UNION ALL SELECT 'alert', 'game', id, 0, alert_at FROM games
    UNION ALL SELECT 'warning', 'game', id, 0, warn_at FROM games
    UNION ALL SELECT 'think', 'game', id, 0, 0 FROM games WHERE mover_id = 0
    UNION ALL SELECT 'expire', 'challenge', id, 0, expires_at FROM challenges
    UNION ALL SELECT 'pair', 'tournament', id, 0, step_at FROM tournaments WHERE state = 'open'
    UNION ALL SELECT 'pair', 'tournament', id, 0, 0 FROM tournaments
    WHERE state IN ('running', 'finished')
    UNION ALL SELECT 'remind', 'tournament', id, user_id, step_at - 900
    FROM tournaments JOIN entrants ON tournament_id = id WHERE state = 'open' AND status = 'in'
    UNION ALL SELECT 'show', 'tournament', id, 0, 0 FROM tournaments
    WHERE redraw_at IS NOT NULL OR state IN ('open', 'running')
    UNION ALL SELECT 'announce', 'tournament', id, 0, 0 FROM tournaments
    WHERE state = 'finished' AND NOT announced
) USING (kind, subject_id)
WHERE due_at IS NOT NULL;
INSERT INTO agenda (task, kind, subject_id, due_at, lane)
SELECT 'erase', 'server', guild_id, 0, 'erase:' || guild_id FROM absences;

-- The message that is calling each player to a game.
CREATE TABLE new_alerts (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    call TEXT NOT NULL,
    -- The game's revision when it was sent, or -1 if its player is to be called again.
    revision INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
INSERT INTO new_alerts
SELECT alerts.*, CASE user_id WHEN mover_id THEN 'turn' ELSE 'accepted' END,
    CASE WHEN user_id = mover_id AND alert_at IS NULL THEN revision ELSE -1 END
FROM alerts JOIN games ON id = game_id;

-- AUTOINCREMENT, in these three: an old button must never name a new row.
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
    -- The player had help or took a move back, or the computer played at random.
    assisted BOOLEAN NOT NULL DEFAULT 0 CHECK (assisted IN (0, 1)),
    -- The pits of a running game past its opening, by which games like a position are found.
    fingerprint TEXT,
    -- The time that was agreed. How it stands is in `clocks`.
    clock INTEGER CHECK (clock > 0),
    increment INTEGER CHECK (increment >= 0),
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
    -- What became of the last offer, or how the computer chose: shown until the next move.
    notice TEXT CHECK (notice IN ('declined', 'undone', 'random')),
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
    CHECK (result IS NULL OR offer IS NULL)
);
INSERT INTO new_games (
    id, guild_id, rules, moves, revision, south_id, north_id, mover_id, rated, meant_rated, level,
    assisted, fingerprint, clock, started_at, finished_at, result, reason, voided, tournament_id,
    round, offer, offer_by, notice, south_may_offer, north_may_offer, south_acted_at, north_acted_at
) SELECT
    id, guild_id, rules, moves, revision, south_id, north_id, mover_id, rated, meant_rated, level,
    assisted, fingerprint, clock, started_at, finished_at, result, reason, voided, tournament_id,
    round, offer, offer_by, notice, south_may_offer, north_may_offer, south_acted_at, north_acted_at
FROM games;

CREATE TABLE new_challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    challenger_id INTEGER NOT NULL,
    opponent_id INTEGER CHECK (opponent_id != challenger_id),
    rules TEXT NOT NULL,
    fair BOOLEAN NOT NULL DEFAULT 0 CHECK (fair IN (0, 1)),
    first TEXT NOT NULL CHECK (first IN ('me', 'opponent', 'random')),
    rated BOOLEAN NOT NULL CHECK (rated IN (0, 1)),
    -- Asked for as rated, but the pair has had its rated games for the day.
    capped BOOLEAN NOT NULL CHECK (capped IN (0, 1)),
    clock INTEGER CHECK (clock > 0),
    increment INTEGER CHECK (increment >= 0),
    expires_at INTEGER NOT NULL,
    rematch_of INTEGER REFERENCES games ON DELETE CASCADE,
    -- Its opponent is not to be notified.
    quiet BOOLEAN NOT NULL DEFAULT 0 CHECK (quiet IN (0, 1)),
    -- It is open to anyone, and has found no taker for a while.
    waited BOOLEAN NOT NULL DEFAULT 0 CHECK (waited IN (0, 1)),
    -- Set once it is closed. It is kept until its message says so.
    fate TEXT
);
INSERT INTO new_challenges (
    id, guild_id, challenger_id, opponent_id, rules, first, rated, capped, clock, expires_at,
    rematch_of
) SELECT
    id, guild_id, challenger_id, opponent_id, rules, first, rated, capped, clock, expires_at,
    rematch_of
FROM challenges;

CREATE TABLE new_tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    organiser_id INTEGER NOT NULL,
    rules TEXT NOT NULL,
    fair BOOLEAN NOT NULL DEFAULT 0 CHECK (fair IN (0, 1)),
    clock INTEGER NOT NULL CHECK (clock > 0),
    increment INTEGER CHECK (increment >= 0),
    rounds INTEGER NOT NULL CHECK (rounds > 0),
    round INTEGER NOT NULL CHECK (round BETWEEN 0 AND rounds),
    state TEXT NOT NULL
        CHECK (state IN ('open', 'running', 'finished', 'cancelled', 'too_few', 'unreachable')),
    starts_at INTEGER,
    -- While it repeats: the zone in which it keeps the time of its first start.
    weekly_zone TEXT,
    weekly_from INTEGER CHECK (weekly_zone IS NULL OR weekly_from IS NOT NULL),
    empty_weeks INTEGER NOT NULL DEFAULT 0,
    -- Set once its winners are stored.
    finished_at INTEGER,
    -- The channel and the message that name them.
    announced_in INTEGER,
    announcement_id INTEGER
);
INSERT INTO new_tournaments (
    id, guild_id, name, organiser_id, rules, clock, rounds, round, state, starts_at
) SELECT
    id, guild_id, name, organiser_id, rules, clock, rounds, round, state,
    CASE state WHEN 'open' THEN step_at END
FROM tournaments;

DELETE FROM sqlite_sequence WHERE name GLOB 'new_*';
INSERT INTO sqlite_sequence SELECT 'new_' || name, seq FROM sqlite_sequence
WHERE name IN ('games', 'challenges', 'tournaments');
DROP TABLE alerts;
DROP TABLE challenges;
DROP TABLE games;
DROP TABLE tournaments;
ALTER TABLE new_alerts RENAME TO alerts;
ALTER TABLE new_challenges RENAME TO challenges;
ALTER TABLE new_games RENAME TO games;
ALTER TABLE new_tournaments RENAME TO tournaments;

-- The 'pair' task fills this in for tournaments that are finished already.
CREATE TABLE winners (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, user_id)
) WITHOUT ROWID;
CREATE INDEX winners_by_player ON winners (user_id);
-- Erasure used to withdraw a player from finished tournaments too, which would pass a title on.
UPDATE entrants SET status = 'in' WHERE user_id < 0 AND status = 'left' AND EXISTS (
    SELECT 1 FROM tournaments AS t WHERE t.id = entrants.tournament_id AND state = 'finished' AND (
        user_id IN (SELECT user_id FROM byes WHERE tournament_id = t.id AND round = t.round)
        OR EXISTS (
            SELECT 1 FROM games WHERE tournament_id = t.id AND round = t.round
            AND user_id IN (south_id, north_id)
        )
    )
);

CREATE INDEX games_by_south ON games (south_id, guild_id, finished_at);
CREATE INDEX games_by_north ON games (north_id, guild_id, finished_at);
CREATE INDEX games_against_computer ON games (guild_id) WHERE level IS NOT NULL;
CREATE UNIQUE INDEX games_by_round ON games (tournament_id, round, south_id)
    WHERE tournament_id IS NOT NULL;
CREATE INDEX games_running ON games (guild_id) WHERE result IS NULL;
CREATE INDEX challenges_by_challenger ON challenges (challenger_id, guild_id);
CREATE INDEX challenges_by_opponent ON challenges (opponent_id, guild_id);
CREATE INDEX challenges_by_rematch ON challenges (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX tournaments_by_server ON tournaments (guild_id, state);

-- So that handing over or erasing one player's data reads only theirs.
CREATE INDEX members_by_player ON members (user_id);
CREATE INDEX alerts_by_player ON alerts (user_id);
CREATE INDEX agenda_by_player ON agenda (user_id) WHERE user_id != 0;
CREATE INDEX entrants_by_player ON entrants (user_id);
CREATE INDEX byes_by_player ON byes (user_id);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser_id);
DROP INDEX rating_changes_by_player;
CREATE INDEX rating_changes_by_player ON rating_changes (user_id, guild_id, variant);
