-- A database as schema version 2 wrote it in PostgreSQL. It must open for ever: never change this file.
SELECT pg_catalog.set_config('search_path', '', false);
CREATE FUNCTION public.announce() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    DECLARE changed TEXT;
    BEGIN
        IF TG_TABLE_NAME = 'matches' THEN changed = OLD.id; ELSE changed = NEW.match_id; END IF;
        PERFORM pg_notify('pegbox', concat(current_setting('pegbox.writer', true), ' ', changed));
        RETURN NULL;
    END $$;
CREATE TABLE public.matches (
    id text NOT NULL,
    revision bigint NOT NULL,
    client text NOT NULL,
    updated double precision NOT NULL,
    is_over integer NOT NULL,
    awaits_bot integer NOT NULL,
    bot_server text,
    size integer NOT NULL,
    details text NOT NULL,
    record text NOT NULL
);
CREATE TABLE public.pegbox (
    version integer
);
CREATE TABLE public.servers (
    id text NOT NULL,
    seen double precision NOT NULL
);
CREATE TABLE public.visits (
    match_id text NOT NULL,
    seat integer NOT NULL,
    server text NOT NULL,
    is_streaming integer NOT NULL,
    seen double precision NOT NULL
);
INSERT INTO public.matches VALUES ('sample', 2, '127.0.0.1', 1798000000, 0, 1, NULL, 1145, '{"chairs": [{"player": "human", "name": "Owl", "claims": [{"invite": null, "token": "0f35d0ae14518b96bd6d3fec3ca15801fd58c9e048b1ccdea11a71378f2acdc9", "is_lasting": true}], "was_held": true, "since": 1798000000.0}, {"player": "human", "name": "Fox", "claims": [{"invite": "2e85570fdd5b1aa6465358848881d248ace9dc9a82db038b7d8daa90e193f75f", "token": null, "is_lasting": false}], "was_held": false, "since": 1798000000.0}, {"player": "random", "name": "", "claims": [], "was_held": true, "since": 1798000000.0}], "seconds": 0.5, "progress": {"game": "leapfrog", "seats": ["player 1", "player 2", "player 3"], "step": 2, "turn": 2, "outcome": null}, "is_study": false, "undo": [], "undo_end": {"asker": 1, "by": 0, "why": "refused", "kind": "turn"}, "seat_change": {"seat": 2, "by": 0, "player": "random"}, "rematch": null, "earlier": ["before"], "notice": null}', '{"format": "pegbox", "version": 1, "game": "leapfrog", "options": {"players": 3, "size": 6, "scoring": "points", "forced": false}, "setup": null, "seed": 5, "deal": [17, 33, 27, 5, 4, 8, 27, 8, 6, 9, 17, 1, 23, 7, 14, 20, 4, 12], "steps": ["xd4", "pass"], "resigned": null, "info": {}}');
INSERT INTO public.pegbox VALUES (2);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.visits
    ADD CONSTRAINT visits_pkey PRIMARY KEY (match_id, seat, server);
CREATE INDEX awaiting_bots ON public.matches USING btree (id) WHERE (awaits_bot = 1);
CREATE INDEX by_client ON public.matches USING btree (client, is_over);
CREATE INDEX streaming ON public.visits USING btree (server) WHERE (is_streaming = 1);
CREATE TRIGGER came AFTER INSERT ON public.visits FOR EACH ROW WHEN ((new.is_streaming = 1)) EXECUTE FUNCTION public.announce();
CREATE TRIGGER came_or_left AFTER UPDATE ON public.visits FOR EACH ROW WHEN ((new.is_streaming <> old.is_streaming)) EXECUTE FUNCTION public.announce();
CREATE TRIGGER changed AFTER DELETE OR UPDATE OF revision ON public.matches FOR EACH ROW EXECUTE FUNCTION public.announce();
ALTER TABLE ONLY public.visits
    ADD CONSTRAINT visits_match_id_fkey FOREIGN KEY (match_id) REFERENCES public.matches(id) ON DELETE CASCADE;
