-- A database as schema version 2 wrote it. It must open for ever: never change this file.
BEGIN TRANSACTION;
CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        revision BIGINT NOT NULL,
        client TEXT NOT NULL,
        updated DOUBLE PRECISION NOT NULL,
        is_over INTEGER NOT NULL,
        awaits_bot INTEGER NOT NULL,
        bot_server TEXT,        -- the server that plays the bot's turn
        size INTEGER NOT NULL,  -- of the next two, in bytes
        details TEXT NOT NULL,  -- JSON: the other fields of an Entry
        record TEXT NOT NULL    -- JSON: the saved match
    );
INSERT INTO "matches" VALUES('sample',2,'127.0.0.1',1798000000.0,0,1,'7e23d16ab855e7367c0fcb7e',1145,'{"chairs": [{"player": "human", "name": "Owl", "claims": [{"invite": null, "token": "0f35d0ae14518b96bd6d3fec3ca15801fd58c9e048b1ccdea11a71378f2acdc9", "is_lasting": true}], "was_held": true, "since": 1798000000.0}, {"player": "human", "name": "Fox", "claims": [{"invite": "2e85570fdd5b1aa6465358848881d248ace9dc9a82db038b7d8daa90e193f75f", "token": null, "is_lasting": false}], "was_held": false, "since": 1798000000.0}, {"player": "random", "name": "", "claims": [], "was_held": true, "since": 1798000000.0}], "seconds": 0.5, "progress": {"game": "leapfrog", "seats": ["player 1", "player 2", "player 3"], "step": 2, "turn": 2, "outcome": null}, "is_study": false, "undo": [], "undo_end": {"asker": 1, "by": 0, "why": "refused", "kind": "turn"}, "seat_change": {"seat": 2, "by": 0, "player": "random"}, "rematch": null, "earlier": ["before"], "notice": null}','{"format": "pegbox", "version": 1, "game": "leapfrog", "options": {"players": 3, "size": 6, "scoring": "points", "forced": false}, "setup": null, "seed": 5, "deal": [17, 33, 27, 5, 4, 8, 27, 8, 6, 9, 17, 1, 23, 7, 14, 20, 4, 12], "steps": ["xd4", "pass"], "resigned": null, "info": {}}');
CREATE TABLE servers (id TEXT PRIMARY KEY, seen DOUBLE PRECISION NOT NULL);
INSERT INTO "servers" VALUES('7e23d16ab855e7367c0fcb7e',1798000000.0);
CREATE TABLE visits (
        match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        server TEXT NOT NULL,
        is_streaming INTEGER NOT NULL,
        seen DOUBLE PRECISION NOT NULL,
        PRIMARY KEY (match_id, seat, server)
    );
INSERT INTO "visits" VALUES('sample',0,'7e23d16ab855e7367c0fcb7e',1,1798000000.0);
CREATE INDEX by_client ON matches (client, is_over);
CREATE INDEX awaiting_bots ON matches (id) WHERE awaits_bot = 1;
CREATE INDEX streaming ON visits (server) WHERE is_streaming = 1;
COMMIT;
PRAGMA application_id = 1885693794;
PRAGMA user_version = 2;
