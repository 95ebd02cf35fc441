import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";

const psql = (url, input) => execFileSync("psql", ["-XAt", "--set=ON_ERROR_STOP=1", url], { input }).toString().trim();

/** An empty PostgreSQL database, whose owner has no privileges and signs in with SCRAM. */
export function createDatabase() {
  const superuser = process.env.SIEMBRA_TEST_POSTGRES;
  if (!superuser) throw new Error("This test needs PostgreSQL. Run it under tests/postgres.");
  const [name, password] = [`test_${randomUUID().slice(0, 8)}`, randomUUID()];
  const create = `CREATE USER ${name} PASSWORD '${password}'; CREATE DATABASE ${name} OWNER ${name};`;
  psql(superuser, `SET password_encryption = 'scram-sha-256'; ${create}`);
  const url = `postgres://${name}:${password}@${new URL(superuser).host}/${name}`;
  return {
    name,
    url,
    query: (sql) => psql(url, sql),
    queryAsSuperuser: (sql) => psql(superuser.replace(/postgres$/, name), sql),
    drop: () => psql(superuser, `DROP DATABASE ${name} WITH (FORCE); DROP USER ${name};`),
  };
}
