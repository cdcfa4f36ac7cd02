-- Schema version 2 with a stored review. It must open for ever: never change this file.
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
INSERT INTO "matches" VALUES('sample',2,'127.0.0.1',1798000000.0,1,0,NULL,3524,'{"chairs": [{"player": "human", "name": "", "claims": [{"invite": "4ed9bba97300de4afb3921658314f44d7cf09f52640231c49323fb86f87168d4", "token": null, "is_lasting": false}], "was_held": false, "since": 1798227763.6087112}, {"player": "human", "name": "", "claims": [{"invite": "89853017b7c1cc722ac695aae4ab7356bd12828c669fec4d99c7c5aa6648d221", "token": null, "is_lasting": false}], "was_held": false, "since": 1798227763.6087239}], "seconds": null, "progress": {"game": "gomoku", "seats": ["black", "white"], "step": 10, "turn": null, "outcome": {"winners": [1], "reason": "five in a row", "lost": false}, "movers": []}, "is_study": true, "undo": [], "undo_end": null, "seat_change": null, "rematch": null, "earlier": [], "notice": null, "reviews": {"all": {"game": "gomoku", "options": {"size": 9, "overline": true, "passing": false}, "seats": ["black", "white"], "teams": [0, 1], "steps": 10, "outcome": {"winners": [1], "reason": "five in a row"}, "payoff_range": null, "duel": true, "graph": [{"step": 0, "chances": [0.604, 0.396]}, {"step": 1, "chances": [0.42, 0.58]}, {"step": 2, "chances": [0.587, 0.413]}, {"step": 3, "chances": [0.446, 0.554]}, {"step": 4, "chances": [0.581, 0.419]}, {"step": 5, "chances": [0.501, 0.499]}, {"step": 6, "chances": [0.579, 0.421]}, {"step": 7, "chances": [0.463, 0.537]}, {"step": 8, "chances": [1.0, 0.0]}, {"step": 9, "chances": [0.0, 1.0]}, {"step": 10, "chances": [0.0, 1.0]}], "skipped": 0, "turning_points": [{"step": 1, "seat": 1, "move": "a9", "value": 0.455, "best": "e5", "best_value": 0.587, "loss": 0.132, "line": ["e5", "f5", "e6", "e4", "g6", "f6", "f4", "d6", "g5"], "written": {"a9": "a9", "e5": "e5"}, "position": 1, "signs": {"a9": {"cells": ["a9"], "travels": false, "names": [], "button": null}, "e5": {"cells": ["e5"], "travels": false, "names": [], "button": null}}}, {"step": 4, "seat": 0, "move": "c1", "value": 0.487, "best": "e5", "best_value": 0.634, "loss": 0.147, "line": ["e5", "f5", "e6", "e4", "d4", "f6", "f4", "g6"], "written": {"c1": "c1", "e5": "e5"}, "position": 4, "signs": {"c1": {"cells": ["c1"], "travels": false, "names": [], "button": null}, "e5": {"cells": ["e5"], "travels": false, "names": [], "button": null}}}, {"step": 6, "seat": 0, "move": "d1", "value": 0.458, "best": "e5", "best_value": 0.618, "loss": 0.16, "line": ["e5", "e6", "d4", "f6", "d6", "d5", "f4"], "written": {"d1": "d1", "e5": "e5"}, "position": 6, "signs": {"d1": {"cells": ["d1"], "travels": false, "names": [], "button": null}, "e5": {"cells": ["e5"], "travels": false, "names": [], "button": null}}}, {"step": 7, "seat": 1, "move": "d9", "value": 0.0, "best": "e1", "best_value": 0.532, "loss": 0.532, "line": ["e1", "e9", "d2", "a5", "e2", "e5", "b5", "f5", "f2"], "written": {"d9": "d9", "e1": "e1"}, "position": 7, "signs": {"d9": {"cells": ["d9"], "travels": false, "names": [], "button": null}, "e1": {"cells": ["e1"], "travels": false, "names": [], "button": null}}}, {"step": 8, "seat": 0, "move": "e5", "value": 0.0, "best": "e1", "best_value": 1.0, "loss": 1.0, "line": ["e1"], "written": {"e5": "e5", "e1": "e1"}, "position": 8, "signs": {"e5": {"cells": ["e5"], "travels": false, "names": [], "button": null}, "e1": {"cells": ["e1"], "travels": false, "names": [], "button": null}}}]}}}','{"format": "pegbox", "version": 1, "game": "gomoku", "options": {"size": 9, "overline": true, "passing": false}, "setup": null, "seed": 130404601257251, "deal": [], "steps": ["a1", "a9", "b1", "b9", "c1", "c9", "d1", "d9", "e5", "e9"], "resigned": null, "info": {}}');
CREATE TABLE servers (id TEXT PRIMARY KEY, seen DOUBLE PRECISION NOT NULL);
CREATE TABLE visits (
        match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        server TEXT NOT NULL,
        is_streaming INTEGER NOT NULL,
        seen DOUBLE PRECISION NOT NULL,
        PRIMARY KEY (match_id, seat, server)
    );
CREATE INDEX by_client ON matches (client, is_over);
CREATE INDEX awaiting_bots ON matches (id) WHERE awaits_bot = 1;
CREATE INDEX streaming ON visits (server) WHERE is_streaming = 1;
COMMIT;
PRAGMA application_id = 1885693794;
PRAGMA user_version = 2;
