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
