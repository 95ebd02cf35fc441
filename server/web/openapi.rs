//! Makes `openapi.json` from the routes' types, and holds the committed file to them. It is made
//! here and not at run time, so that the server builds sooner and carries none of this.

use std::collections::{BTreeMap, BTreeSet};

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};
use siembra_core::GAMES;

use super::{
    alerts, analysis, api, cookies, history, play, puzzles, records, share, spreadsheet,
    tournament_records, tournaments, transfers,
};
use crate::computer::Review;
use crate::error::ErrorBody;
use crate::protocol::{
    ClientMessage, HistoryPage, ServerMessage, State, TournamentMessage, TournamentState,
};

pub(crate) type Options = BTreeMap<String, OptionValue>;

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) enum OptionValue {
    Flag(bool),
    Number(u8),
    Choice(String),
    NoLimit,
}

pub(super) fn game_name(_: &mut SchemaGenerator) -> Schema {
    let names: Vec<_> = GAMES.iter().map(|game| game.name).collect();
    json_schema!({"type": "string", "enum": names})
}

struct Document {
    paths: Value,
    answers: SchemaGenerator,
    /// A type may be stricter as it is written than as it is read, so these share no names.
    requests: SchemaGenerator,
}

struct Operation<'a>(&'a mut Document, Value, &'a str, &'a str);

impl Document {
    fn route<'a>(&'a mut self, method: &'a str, path: &'a str, summary: &str) -> Operation<'a> {
        let names = path.split('/').filter_map(|part| part.strip_prefix('{'));
        let parameters = names.map(|name| name.trim_end_matches('}')).map(|name| {
            let schema = match name {
                "game" => game_name(&mut self.requests),
                _ => json_schema!({"type": "string"}),
            };
            json!({"name": name, "in": "path", "required": true, "schema": schema})
        });
        let parameters: Vec<_> = parameters.collect();
        let error = json!({"$ref": "#/components/responses/Error"});
        let responses = json!({"4XX": error, "5XX": error});
        let operation =
            json!({"summary": summary, "parameters": parameters, "responses": responses});
        Operation(self, operation, method, path)
    }
}

impl Operation<'_> {
    fn takes<T: JsonSchema>(self) -> Self {
        let schema = self.0.requests.subschema_for::<T>();
        self.takes_as("application/json", &schema)
    }

    fn takes_as(mut self, kind: &str, schema: &Schema) -> Self {
        self.1["requestBody"] = json!({"required": true, "content": {kind: {"schema": schema}}});
        self
    }

    /// Those of `T`'s fields that the route reads.
    fn query<T: JsonSchema>(mut self, names: &[&str]) -> Self {
        let all = self.0.requests.subschema_for::<T>().to_value();
        for name in names {
            let required = all["required"]
                .as_array()
                .is_some_and(|it| it.contains(&json!(name)));
            let mut schema = all["properties"][name].clone();
            // A query leaves a value out, and has no null.
            schema["type"] = schema["type"].get(0).unwrap_or(&schema["type"]).clone();
            if let Some(Value::Array(values)) = schema.get_mut("enum") {
                values.retain(|value| !value.is_null());
            }
            let field =
                json!({"name": name, "in": "query", "required": required, "schema": schema});
            self.1["parameters"].as_array_mut().unwrap().push(field);
        }
        self
    }

    fn gives<T: JsonSchema>(self, status: u16) {
        let schema = self.0.answers.subschema_for::<T>();
        self.finish(status, &json!({"application/json": {"schema": schema}}));
    }

    fn gives_as(self, kind: &str) {
        self.finish(200, &json!({kind: {}}));
    }

    /// A page is sent whatever the status, so that it can say what is wrong.
    fn gives_page(mut self) {
        let page = json!({"description": "The page", "content": {"text/html": {}, "application/json": {}}});
        self.1["responses"] = json!({"4XX": page, "5XX": page});
        self.gives_as("text/html");
    }

    fn finish(mut self, status: u16, content: &Value) {
        self.1["responses"][status.to_string()] =
            json!({"description": "Done", "content": content});
        self.0.paths[self.3][self.2] = self.1;
    }
}

#[rustfmt::skip]
fn describe_routes(all: &mut Document) {
    use history::GameQuery;

    all.route("get", "/", "The home page").gives_page();
    all.route("get", "/r/{id}", "A room's page. With `#seat=TOKEN` it takes that seat").gives_page();
    all.route("get", "/rules/{game}", "A game's rules, for players").gives_page();
    all.route("get", "/strategy/{game}", "A game's strategy, for players").gives_page();
    all.route("get", "/study", "The analysis board").gives_page();
    all.route("get", "/puzzles/{id}", "A puzzle's page").gives_page();
    all.route("get", "/t", "The page for holding a tournament, or joining one by its code").gives_page();
    all.route("get", "/t/{id}", "A tournament's page. With its `watch_id` it is the wall").gives_page();
    all.route("get", "/about", "What the server stores, and whom to write to").gives_page();
    all.route("get", "/static/{build}/{path}", "One of the page's files").gives_as("*/*");
    all.route("get", "/worker.js", "The page's service worker").gives_as("*/*");
    all.route("get", "/api/games", "The games and their options").gives::<api::GameList>(200);
    all.route("post", "/api/rooms", "Make a room, and take its first seat")
        .takes::<api::NewRoom>().gives::<api::MadeRoom>(201);
    all.route("get", "/api/rooms/{id}", "A room's state").gives::<State>(200);
    all.route("post", "/api/rooms/{id}/seats", "Take the free seat")
        .takes::<api::NewSeat>().gives::<api::HeldSeat>(201);
    all.route("get", "/api/rooms/{id}/ws", "The WebSocket, for `ClientMessage` and `ServerMessage`")
        .finish(101, &json!({}));
    all.route("post", "/api/rooms/{id}/seat-requests", "Ask for a seat whose token was lost")
        .takes::<api::LostSeat>().gives::<api::RequestCode>(202);
    all.route("delete", "/api/rooms/{id}/seat-requests", "Withdraw that request")
        .takes::<api::Asker>().gives_as("application/json");
    all.route("post", "/api/rooms/{id}/alerts", "Ask for a seat's alerts by Web Push")
        .takes::<alerts::NewAlerts>().finish(201, &json!({"application/json": {}}));
    all.route("delete", "/api/rooms/{id}/alerts", "Stop them")
        .takes::<alerts::OldAlerts>().gives_as("application/json");
    all.route("get", "/api/rooms/{id}/recent", "What has lately happened, and when").gives::<history::Recent>(200);
    all.route("get", "/api/rooms/{id}/expiry", "When it will be deleted").gives::<api::Expiry>(200);
    all.route("get", "/api/rooms/{id}/moves", "Every move of a game")
        .query::<GameQuery>(&["game_number"]).gives::<history::NumberedList>(200);
    all.route("get", "/api/rooms/{id}/history", "Some moves, with their steps and boards")
        .query::<GameQuery>(&["game_number", "from", "count"]).gives::<HistoryPage>(200);
    all.route("get", "/api/rooms/{id}/record", "A game as text")
        .query::<GameQuery>(&["game_number"]).gives_as("text/plain");
    all.route("get", "/api/rooms/{id}/hint", "Score each move, unless two people are playing")
        .gives::<analysis::Scores>(200);
    all.route("get", "/api/rooms/{id}/review", "Judge a finished game's moves, for about a second")
        .query::<GameQuery>(&["game_number", "from"]).gives::<Review>(200);
    all.route("post", "/api/analysis", "Score each move of any position, for up to a second")
        .takes::<analysis::AnalysisRequest>().gives::<analysis::Scores>(200);
    all.route("post", "/api/review", "Judge any game's moves, for about a second")
        .takes::<analysis::ReviewRequest>().gives::<Review>(200);
    all.route("post", "/api/play", "Play up to 50,000 moves by the rules, and store nothing")
        .takes::<play::PlayRequest>().gives::<HistoryPage>(200);
    all.route("post", "/api/records", "Read a record of up to 512 KiB")
        .takes_as("text/plain", &json_schema!({"type": "string"})).gives::<records::NamedList>(200);
    all.route("get", "/api/puzzles", "Some of a game's puzzles")
        .query::<puzzles::PuzzleQuery>(&["game", "from", "count"]).gives::<puzzles::PuzzleList>(200);
    all.route("get", "/api/puzzles/{id}", "A puzzle. With a date such as `2026-12-31` for its id, that day's")
        .gives::<puzzles::ListedPuzzle>(200);
    all.route("post", "/api/puzzles/{id}/moves", "Judge a try at a puzzle, and answer it")
        .takes::<puzzles::Attempt>().gives::<puzzles::PuzzleAnswer>(200);
    all.route("post", "/api/tournaments", "Make a tournament")
        .takes::<tournaments::NewTournament>().gives::<tournaments::MadeTournament>(201);
    all.route("get", "/api/tournament-codes/{code}", "The tournament that has this short code, while joining is open")
        .gives::<tournaments::FoundTournament>(200);
    all.route("get", "/api/tournaments/{id}", "A tournament's standings and rounds").gives::<TournamentState>(200);
    all.route("get", "/api/tournaments/{id}/ws", "The WebSocket, for `TournamentMessage`").finish(101, &json!({}));
    all.route("post", "/api/tournaments/{id}/players", "Join")
        .takes::<tournaments::NewPlayer>().gives::<tournaments::JoinedPlayer>(201);
    all.route("post", "/api/tournaments/{id}/rounds", "Pair a round, and start its games")
        .takes::<tournaments::NewRound>().gives_as("application/json");
    all.route("post", "/api/tournaments/{id}/changes", "Change a player, a result or the plan")
        .takes::<tournaments::NewChange>().gives_as("application/json");
    all.route("post", "/api/tournaments/{id}/game", "A player's room in the present round")
        .takes::<tournaments::PlayerToken>().gives::<tournaments::OwnGame>(200);
    all.route("post", "/api/tournaments/{id}/alerts", "Ask for the alerts of a player's coming games")
        .takes::<alerts::NewAlerts>().finish(201, &json!({"application/json": {}}));
    all.route("get", "/api/tournaments/{id}/results.csv", "The standings and results, for a spreadsheet")
        .query::<spreadsheet::Style>(&["language", "decimal"]).gives_as("text/csv");
    all.route("get", "/api/tournaments/{id}/records", "Its games as text")
        .query::<tournament_records::Download>(&["round"]).gives_as("text/plain");
    all.route("post", "/api/browser/kept", "Keep the page's seats in cookies. It needs the header `X-Siembra-Page`")
        .takes::<cookies::Changes>().gives::<cookies::KeptSeats>(200);
    all.route("put", "/api/transfers/{id}", "Keep an encrypted copy for an hour, under an id of 64 hex digits")
        .takes::<transfers::Transfer>().finish(201, &json!({"application/json": {}}));
    all.route("get", "/api/transfers/{id}", "Fetch that copy").gives::<transfers::Transfer>(200);
    all.route("get", "/api/qr", "A QR code").query::<share::Code>(&["text"]).gives_as("image/svg+xml");
    all.route("get", "/api/server", "The server's addresses and settings").gives::<share::Addresses>(200);
    all.route("get", "/api/openapi.json", "This document").gives_as("application/json");
    all.route("get", "/healthz", "Whether the server can store moves").gives_as("text/plain");
}

fn document() -> Value {
    let settings = SchemaSettings::draft2020_12()
        .with(|it| it.definitions_path = "/components/schemas".into());
    let mut all = Document {
        paths: json!({}),
        answers: settings.clone().for_serialize().into_generator(),
        requests: settings
            .with(|it| it.inline_subschemas = true)
            .into_generator(),
    };
    describe_routes(&mut all);
    all.answers.subschema_for::<ServerMessage>();
    all.answers.subschema_for::<TournamentMessage>();
    all.answers.subschema_for::<crate::room::Movement>();
    let error = all.answers.subschema_for::<ErrorBody>();
    let error = json!({"type": "object", "properties": {"error": error}, "required": ["error"]});
    let mut schemas = all.answers.take_definitions(true);
    let (message, room) = (
        all.requests.subschema_for::<ClientMessage>(),
        all.requests.subschema_for::<api::NewRoom>(),
    );
    schemas.insert("ClientMessage".into(), message.into());
    schemas.insert("NewRoom".into(), room.into());
    schemas.insert(
        "Change".into(),
        all.requests
            .subschema_for::<crate::tournament::Change>()
            .into(),
    );
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Siembra",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Fields, values and messages are only ever added, so ignore those that you do not know.",
        },
        "servers": [{"url": "{site}"}],
        "paths": all.paths,
        "components": {
            "schemas": schemas,
            "responses": {"Error": {
                "description": "The request was refused, and changed nothing",
                "content": {"application/json": {"schema": error}},
            }},
        },
    })
}

#[test]
fn every_route_is_described() {
    let document = document();
    let described: BTreeSet<_> = document["paths"]
        .as_object()
        .unwrap()
        .keys()
        .cloned()
        .collect();
    let served = super::routes()
        .into_iter()
        .map(|(path, ..)| path.replace('*', ""));
    assert_eq!(described, served.collect());
}

#[test]
fn the_committed_document_is_fresh() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/server/web/openapi.json");
    // The descriptions are doc comments, whose links mean nothing there.
    let made = format!("{:#}\n", document())
        .replace("[`", "`")
        .replace("`]", "`");
    if std::env::var_os("SIEMBRA_WRITE_OPENAPI").is_some() {
        std::fs::write(path, &made).unwrap();
    }
    let is_fresh = std::fs::read_to_string(path).unwrap() == made;
    assert!(
        is_fresh,
        "run `SIEMBRA_WRITE_OPENAPI=1 cargo test --lib openapi`, then `npm run build`"
    );
}
