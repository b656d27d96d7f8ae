-- AlterTable
ALTER TABLE "Webhook" ADD COLUMN     "origin" TEXT NOT NULL;

-- CreateTable
CREATE TABLE "SearchEntry" (
    "id" SERIAL NOT NULL,
    "workspaceId" UUID NOT NULL,
    "threadId" UUID,
    "messageId" UUID,
    "runId" UUID,
    "terms" tsvector NOT NULL,

    CONSTRAINT "SearchEntry_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "SearchEntry_messageId_key" ON "SearchEntry"("messageId");

-- CreateIndex
CREATE UNIQUE INDEX "SearchEntry_runId_key" ON "SearchEntry"("runId");

-- CreateIndex
CREATE INDEX "SearchEntry_terms_idx" ON "SearchEntry" USING GIN ("terms");

-- AddForeignKey
ALTER TABLE "SearchEntry" ADD CONSTRAINT "SearchEntry_messageId_fkey" FOREIGN KEY ("messageId") REFERENCES "Message"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SearchEntry" ADD CONSTRAINT "SearchEntry_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The rest is written by hand. Postgres's own parser depends on the locale, keeps paths and camelCase whole, and cannot
-- cut Chinese or Japanese, so these functions make the terms. They name characters by code point alone.

-- Searches read the whole pending list, and the insert that fills it has to merge it.
ALTER INDEX "SearchEntry_terms_idx" SET (gin_pending_list_limit = 256);

-- Drops accents and differences of width, and lowers the capitals that lower() does not know in every locale.
CREATE FUNCTION search_fold(body text) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
  IF octet_length(body) = length(body) THEN RETURN body; END IF;
  -- Normalizing takes quadratic time on a long run of marks. U+034F breaks up such runs.
  body := regexp_replace(body COLLATE "C", '([^\u0001-\u007f]{64})', '\1' || chr(847), 'g');
  body := regexp_replace(left(normalize(body, NFKD), 600000) COLLATE "C", '[\u0300-\u034e\u0350-\u036f]', '', 'g');
  RETURN translate(
    replace(normalize(body, NFC), chr(847), ''),
    'ÆÐØÞĐŁŒıΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣςΤΥΦΧΨΩАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЂЄЅІЈЉЊЋЏҐ',
    'æðøþđłœiαβγδεζηθικλμνξοπρσστυφχψωабвгдежзиклмнопрстуфхцчшщъыьэюяђєѕіјљњћџґ');
END $$;

-- parseHTTPHeader gives parse_HTTP_Header.
CREATE FUNCTION search_split_humps(body text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT regexp_replace(
    regexp_replace(body COLLATE "C", '([a-z0-9])([A-Z])', '\1_\2', 'g'), '([A-Z])([A-Z][a-z])', '\1_\2', 'g')
$$;

-- The pieces of a text in order: words, and single characters of the scripts that use no spaces. An empty piece lies
-- between two that do not belong together: "see src/a.ts" gives {see,"",src,a,ts}.
CREATE FUNCTION search_pieces(body text) RETURNS text[] LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
  IF octet_length(body) > length(body) THEN
    body := regexp_replace(body COLLATE "C",
      '[\u0080-\u00bf\u00d7\u00f7\u060c\u061b\u061f\u0964\u0965\u2000-\u2bff\u2e00-\u2e7f\u3000-\u3004\u3008-\u303f\u30fb\ufe00-\ufe6f\ufeff\ufff0-\uffff\U0001f000-\U0001faff]',
      ' ', 'g');
    body := replace(regexp_replace(body COLLATE "C",
      '([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff])',
      '_\1_', 'g'), '__', '_');
  END IF;
  -- The first five join pieces. The other ASCII signs, and white space, part them.
  body := translate(lower(body COLLATE "C"), E'./\\:-\n\t\r!"#$%&''()*+,;<=>?@[]^`{|}~', '_____' || repeat(' ', 29));
  RETURN string_to_array(replace(regexp_replace(body COLLATE "C", '[\u0001-\u001f\u007f]', ' ', 'g'), ' ', '__'), '_');
END $$;

-- Every piece, and every two that belong together, with camelCase both whole and split.
CREATE FUNCTION search_terms(body text) RETURNS tsvector LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  whole text := search_fold(left(body, 250000));
  split text := search_split_humps(whole);
  pieces text[] := search_pieces(CASE WHEN split = whole THEN whole ELSE whole || ' ' || split END);
  terms text[] := ARRAY(
    SELECT left(term, 64)
    FROM unnest(pieces, pieces[2:]) AS pair(piece, next), unnest(ARRAY[piece, piece || nullif(next, '')]) AS term
    WHERE piece <> '' AND term IS NOT NULL);
BEGIN
  -- A tsvector holds a megabyte. The longest terms give way.
  IF octet_length(whole) > 100000 THEN
    terms := ARRAY(
      SELECT term FROM (
        SELECT term, sum(octet_length(term)) OVER (ORDER BY octet_length(term) ROWS UNBOUNDED PRECEDING) AS bytes
        FROM (SELECT DISTINCT unnest(terms) AS term) AS once
      ) AS counted WHERE bytes < 1000000);
  END IF;
  RETURN array_to_tsvector(terms);
END $$;

CREATE FUNCTION search_index_message(message "Message") RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF message."deletedAt" IS NOT NULL THEN
    DELETE FROM "SearchEntry" WHERE "messageId" = message.id;
    RETURN;
  END IF;
  INSERT INTO "SearchEntry" ("workspaceId", "threadId", "messageId", terms)
  SELECT "workspaceId", id, message.id, search_terms(
    concat_ws(' ', message.text, (SELECT string_agg(name, ' ') FROM "Attachment" WHERE "messageId" = message.id)))
  FROM "Thread" WHERE id = message."threadId"
  ON CONFLICT ("messageId") DO UPDATE SET terms = excluded.terms;
END $$;

CREATE FUNCTION search_index_run(run "Run") RETURNS void LANGUAGE sql AS $$
  INSERT INTO "SearchEntry" ("workspaceId", "runId", terms)
  VALUES (run."workspaceId", run.id, search_terms(concat_ws(' ', run.output, run.failure ->> 'message', run.summary)))
  ON CONFLICT ("runId") DO UPDATE SET terms = excluded.terms
$$;

CREATE FUNCTION search_follow() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  CASE TG_TABLE_NAME
    WHEN 'Message' THEN PERFORM search_index_message(NEW);
    WHEN 'Run' THEN PERFORM search_index_run(NEW);
    WHEN 'Attachment' THEN
      PERFORM search_index_message(message) FROM "Message" message WHERE id IN (NEW."messageId", OLD."messageId");
  END CASE;
  RETURN NULL;
END $$;

CREATE TRIGGER search AFTER INSERT OR UPDATE OF text, "deletedAt" ON "Message"
  FOR EACH ROW EXECUTE FUNCTION search_follow();

CREATE TRIGGER search AFTER INSERT OR DELETE OR UPDATE OF "messageId", name ON "Attachment"
  FOR EACH ROW EXECUTE FUNCTION search_follow();

-- The result of a run in a thread is its reply, which is a message.
CREATE TRIGGER search AFTER INSERT OR UPDATE OF output ON "Run"
  FOR EACH ROW WHEN (NEW."threadId" IS NULL AND NEW.output IS NOT NULL) EXECUTE FUNCTION search_follow();

SELECT count(search_index_run(run)) FROM "Run" run WHERE "threadId" IS NULL AND output IS NOT NULL;
SELECT count(search_index_message(message)) FROM (SELECT message FROM "Message" message ORDER BY "createdAt") AS ordered;
