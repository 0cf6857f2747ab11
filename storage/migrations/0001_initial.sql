-- Times are Unix seconds. A guild_id of 0 is a direct message, and user 0 is the computer.
-- A negative user id stands for someone who was erased.

CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    rules TEXT NOT NULL,
    clock INTEGER NOT NULL CHECK (clock > 0),
    threads BOOLEAN NOT NULL CHECK (threads IN (0, 1)),
    language TEXT
);

CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    boards TEXT NOT NULL CHECK (boards IN ('animated', 'still', 'text')),
    alerts BOOLEAN NOT NULL CHECK (alerts IN (0, 1)),
    language TEXT
);

CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- AUTOINCREMENT, here and in games: an old button must never name a new row.
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    language TEXT NOT NULL,
    challenger_id INTEGER NOT NULL,
    opponent_id INTEGER CHECK (opponent_id != challenger_id),
    rules TEXT NOT NULL,
    first TEXT NOT NULL CHECK (first IN ('me', 'opponent', 'random')),
    rated BOOLEAN NOT NULL CHECK (rated IN (0, 1)),
    -- Asked for as rated, but the pair has had its rated games for the day.
    capped BOOLEAN NOT NULL CHECK (capped IN (0, 1)),
    clock INTEGER NOT NULL CHECK (clock > 0),
    expires_at INTEGER NOT NULL,
    rematch_of INTEGER UNIQUE REFERENCES games ON DELETE CASCADE
);
CREATE INDEX challenges_by_challenger ON challenges (guild_id, challenger_id);
CREATE INDEX challenges_by_expiry ON challenges (expires_at);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    language TEXT NOT NULL,
    rules TEXT NOT NULL,
    moves TEXT NOT NULL CHECK (moves NOT GLOB '*[^A-Za-z]*'),
    revision INTEGER NOT NULL CHECK (revision >= (moves != '')),
    south_id INTEGER NOT NULL,
    north_id INTEGER NOT NULL CHECK (north_id != south_id),
    mover_id INTEGER CHECK (mover_id IN (south_id, north_id)),
    rated BOOLEAN NOT NULL CHECK (rated IN (0, 1)),
    -- Asked for as rated, whatever became of that. A rematch asks for the same.
    meant_rated BOOLEAN NOT NULL DEFAULT 0 CHECK (meant_rated IN (0, 1)),
    level INTEGER CHECK (level BETWEEN 1 AND 6),
    -- The player had a hint or took a move back.
    assisted BOOLEAN NOT NULL DEFAULT 0 CHECK (assisted IN (0, 1)),
    -- The pits of a running game past its opening, which /analyse must not help with.
    fingerprint TEXT,
    clock INTEGER CHECK (clock > 0),
    deadline INTEGER,
    started_at INTEGER NOT NULL,
    finished_at INTEGER,
    result TEXT CHECK (result IN ('south', 'north', 'draw', 'aborted')),
    reason TEXT,
    voided BOOLEAN NOT NULL DEFAULT 0 CHECK (NOT (voided AND rated)),
    tournament_id INTEGER REFERENCES tournaments,
    round INTEGER,
    offer TEXT CHECK (offer IN ('draw', 'takeback')),
    offer_by INTEGER CHECK (offer_by IN (south_id, north_id)),
    -- What became of the last offer, shown until the next move.
    notice TEXT CHECK (notice IN ('declined', 'undone')),
    -- The revision from which each player may make their next offer.
    south_may_offer INTEGER NOT NULL,
    north_may_offer INTEGER NOT NULL,
    south_acted_at INTEGER NOT NULL,
    north_acted_at INTEGER NOT NULL,
    -- What Discord is still owed: a turn alert, a clock warning, a fresh board.
    alert_at INTEGER,
    warn_at INTEGER,
    redraw_at INTEGER,
    -- When to take the computer's turn, if nobody has by then.
    think_at INTEGER,
    CHECK ((level IS NOT NULL) = (0 IN (south_id, north_id))),
    CHECK (level IS NULL OR NOT rated),
    CHECK ((result IS NULL) = (finished_at IS NULL)),
    CHECK ((result IS NULL) = (reason IS NULL)),
    CHECK ((result IS NULL) = (mover_id IS NOT NULL)),
    CHECK ((offer IS NULL) = (offer_by IS NULL)),
    CHECK (result IS NULL OR coalesce(deadline, alert_at, warn_at, think_at, offer) IS NULL)
);
CREATE INDEX games_by_south ON games (south_id, guild_id, finished_at);
CREATE INDEX games_by_north ON games (north_id, guild_id, finished_at);
CREATE INDEX games_against_computer ON games (guild_id) WHERE level IS NOT NULL;
CREATE UNIQUE INDEX games_by_round ON games (tournament_id, round, south_id)
    WHERE tournament_id IS NOT NULL;
-- These hold running games only, so finished ones cost a move nothing.
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_alert ON games (alert_at) WHERE alert_at IS NOT NULL;
CREATE INDEX games_by_warning ON games (warn_at) WHERE warn_at IS NOT NULL;
CREATE INDEX games_by_redraw ON games (redraw_at) WHERE redraw_at IS NOT NULL;
CREATE INDEX games_by_thinking ON games (think_at) WHERE think_at IS NOT NULL;
CREATE INDEX games_by_fingerprint ON games (fingerprint) WHERE fingerprint IS NOT NULL;

-- The one message that is calling a player to each game.
CREATE TABLE alerts (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL
);

CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL CHECK (deviation > 0),
    volatility REAL NOT NULL CHECK (volatility > 0),
    wins INTEGER NOT NULL CHECK (wins >= 0),
    draws INTEGER NOT NULL CHECK (draws >= 0),
    losses INTEGER NOT NULL CHECK (losses >= 0),
    -- Wins in a row, or losses in a row as a negative number.
    streak INTEGER NOT NULL,
    played_at INTEGER NOT NULL,
    -- 0 established, 1 provisional, 2 off the leaderboard.
    tier INTEGER NOT NULL CHECK (tier IN (0, 1, 2)),
    PRIMARY KEY (guild_id, variant, user_id)
) WITHOUT ROWID;
CREATE INDEX ratings_by_rank ON ratings (guild_id, variant, tier, rating DESC, user_id);
CREATE INDEX ratings_by_player ON ratings (user_id, guild_id);
CREATE INDEX ratings_by_idleness ON ratings (played_at) WHERE tier < 2;

-- The id gives the order in which games were rated.
CREATE TABLE rating_changes (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    score REAL NOT NULL CHECK (score IN (0, 0.5, 1)),
    before REAL NOT NULL,
    after REAL NOT NULL,
    -- The rest of the rating afterwards, so that ratings can be recomputed from any game on.
    deviation REAL NOT NULL CHECK (deviation > 0),
    volatility REAL NOT NULL CHECK (volatility > 0),
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    UNIQUE (game_id, user_id)
);
CREATE INDEX rating_changes_by_player ON rating_changes (guild_id, variant, user_id);

-- Each player's rated games in a UTC month (YYYY-MM), so that a month's board adds nothing up.
CREATE TABLE month_results (
    guild_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    month TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    points REAL NOT NULL CHECK (points >= 0),
    wins INTEGER NOT NULL CHECK (wins >= 0),
    draws INTEGER NOT NULL CHECK (draws >= 0),
    losses INTEGER NOT NULL CHECK (losses >= 0),
    PRIMARY KEY (user_id, guild_id, variant, month)
) WITHOUT ROWID;
CREATE INDEX month_results_by_rank
ON month_results (guild_id, variant, month, points DESC, losses, user_id);

CREATE TRIGGER result_added AFTER INSERT ON rating_changes WHEN new.user_id > 0 BEGIN
    INSERT INTO month_results VALUES (
        new.guild_id, new.variant, strftime('%Y-%m', new.at, 'unixepoch'), new.user_id,
        new.score, new.score = 1, new.score = 0.5, new.score = 0
    ) ON CONFLICT (user_id, guild_id, variant, month) DO UPDATE SET
        points = points + excluded.points, wins = wins + excluded.wins,
        draws = draws + excluded.draws, losses = losses + excluded.losses;
END;

CREATE TRIGGER result_removed AFTER DELETE ON rating_changes BEGIN
    UPDATE month_results SET
        points = points - old.score, wins = wins - (old.score = 1),
        draws = draws - (old.score = 0.5), losses = losses - (old.score = 0)
    WHERE user_id = old.user_id AND guild_id = old.guild_id AND variant = old.variant
        AND month = strftime('%Y-%m', old.at, 'unixepoch');
    DELETE FROM month_results WHERE user_id = old.user_id AND wins + draws + losses = 0;
END;

-- How many players each whole rating point holds, so that a rank is a short sum, not a long count.
CREATE TABLE rating_bands (
    guild_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    tier INTEGER NOT NULL,
    band INTEGER NOT NULL,
    players INTEGER NOT NULL CHECK (players >= 0),
    PRIMARY KEY (guild_id, variant, tier, band)
) WITHOUT ROWID;

CREATE TRIGGER rating_added AFTER INSERT ON ratings BEGIN
    INSERT INTO rating_bands
    VALUES (new.guild_id, new.variant, new.tier, CAST(new.rating AS INTEGER), 1)
    ON CONFLICT (guild_id, variant, tier, band) DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER rating_removed AFTER DELETE ON ratings BEGIN
    UPDATE rating_bands SET players = players - 1
    WHERE guild_id = old.guild_id AND variant = old.variant AND tier = old.tier
        AND band = CAST(old.rating AS INTEGER);
END;

CREATE TRIGGER rating_changed AFTER UPDATE OF rating, tier ON ratings BEGIN
    UPDATE rating_bands SET players = players - 1
    WHERE guild_id = old.guild_id AND variant = old.variant AND tier = old.tier
        AND band = CAST(old.rating AS INTEGER);
    INSERT INTO rating_bands
    VALUES (new.guild_id, new.variant, new.tier, CAST(new.rating AS INTEGER), 1)
    ON CONFLICT (guild_id, variant, tier, band) DO UPDATE SET players = players + 1;
END;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    language TEXT NOT NULL,
    name TEXT NOT NULL,
    organiser_id INTEGER NOT NULL,
    rules TEXT NOT NULL,
    clock INTEGER NOT NULL CHECK (clock > 0),
    rounds INTEGER NOT NULL CHECK (rounds > 0),
    round INTEGER NOT NULL CHECK (round BETWEEN 0 AND rounds),
    state TEXT NOT NULL CHECK (state IN ('open', 'running', 'finished', 'cancelled', 'too_few')),
    -- When to start, or to see whether the round is over.
    step_at INTEGER,
    redraw_at INTEGER,
    announced BOOLEAN NOT NULL CHECK (announced IN (0, 1))
);
CREATE INDEX tournaments_by_server ON tournaments (guild_id, state);
CREATE INDEX tournaments_by_step ON tournaments (step_at) WHERE step_at IS NOT NULL;
CREATE INDEX tournaments_by_redraw ON tournaments (redraw_at) WHERE redraw_at IS NOT NULL;

-- The rowid gives the order of joining.
CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('in', 'left', 'absent', 'removed')),
    UNIQUE (tournament_id, user_id)
);

CREATE TABLE byes (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, round)
) WITHOUT ROWID;

-- Servers that the bot was removed from, whose data is waiting to be erased.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    left_at INTEGER NOT NULL
);

-- A day counts UTC days since 1970.
CREATE TABLE puzzle_results (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    misses INTEGER NOT NULL CHECK (misses >= 0),
    solved_at INTEGER,
    streak INTEGER NOT NULL CHECK ((streak > 0) = (solved_at IS NOT NULL)),
    PRIMARY KEY (user_id, day, guild_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_results_by_server ON puzzle_results (guild_id, day);
