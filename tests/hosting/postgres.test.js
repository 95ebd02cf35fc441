import assert from "node:assert/strict";
import { test } from "node:test";
import { createDatabase } from "../support/postgres.js";
import { Server } from "../support/server.js";
import { until } from "../support/until.js";

test("a node needs no right to create, and while idle writes nothing", async (t) => {
  const database = createDatabase();
  const server = new Server({ database: database.url });
  t.after(async () => {
    await server.remove();
    database.drop();
  });
  await server.start();
  await server.kill();
  database.query("REVOKE CREATE ON SCHEMA public FROM PUBLIC, pg_database_owner");
  assert.throws(() => database.query("CREATE TABLE trial ()"));
  await server.start();
  await server.createRoom({ game: "kalah" });
  assert.equal((await fetch(`${server.url}/healthz`)).status, 200);

  // From here on, a row that the health check wrote would fail it.
  const refuse = "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'a write'; END $$;";
  const triggers = ["rooms", "events", "pulse"].map(
    (table) => `CREATE TRIGGER refuse BEFORE INSERT OR UPDATE ON ${table} FOR EACH ROW EXECUTE FUNCTION refuse();`,
  );
  database.queryAsSuperuser([refuse, ...triggers].join(""));
  const rounds = new Set();
  await until("three of the node's rounds", async () => {
    assert.equal((await fetch(`${server.url}/healthz`)).status, 200);
    rounds.add(
      database.query(
        `SELECT query_start FROM pg_stat_activity WHERE datname = '${database.name}' AND application_name = 'siembra listener'`,
      ),
    );
    return rounds.size > 3;
  });
  assert.equal(database.query("SELECT count(*) FROM nodes"), "0");
});
