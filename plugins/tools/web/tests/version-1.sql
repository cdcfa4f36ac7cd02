-- A database as schema version 1 wrote it. It must open for ever: never change this file.
BEGIN TRANSACTION;
CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        revision INTEGER NOT NULL,
        client TEXT NOT NULL,
        updated REAL NOT NULL,
        is_over INTEGER NOT NULL,
        details TEXT NOT NULL,  -- JSON: the other fields of an Entry
        record TEXT NOT NULL    -- JSON: the saved match
    );
INSERT INTO "matches" VALUES('sample',1,'127.0.0.1',1798000000.0,0,'{"chairs": [{"player": "human", "name": "Owl", "invite": null, "token": "0f35d0ae14518b96bd6d3fec3ca15801fd58c9e048b1ccdea11a71378f2acdc9"}, {"player": "human", "name": "Fox", "invite": "2e85570fdd5b1aa6465358848881d248ace9dc9a82db038b7d8daa90e193f75f", "token": null}, {"player": "random", "name": "", "invite": null, "token": null}], "seconds": 0.5, "progress": {"game": "leapfrog", "seats": ["player 1", "player 2", "player 3"], "step": 2, "turn": 2, "outcome": null}, "undo": [], "rematch": null, "notice": null}','{"format": "pegbox", "version": 1, "game": "leapfrog", "options": {"players": 3, "size": 6, "scoring": "points", "forced": false}, "setup": null, "seed": 5, "deal": [17, 33, 27, 5, 4, 8, 27, 8, 6, 9, 17, 1, 23, 7, 14, 20, 4, 12], "steps": ["xd4", "pass"], "resigned": null, "info": {}}');
CREATE INDEX by_client ON matches (client, is_over);
COMMIT;
PRAGMA application_id = 1885693794;
PRAGMA user_version = 1;
