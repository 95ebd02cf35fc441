//! Makes `openapi.json` from the routes' types, and holds the committed file to them. It is made
//! here and not at run time, so that the server builds sooner and carries none of this.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};
use siembra_table::answers::NewRoom;
use siembra_table::protocol::{ClientMessage, ErrorBody, ServerMessage, TournamentMessage};
use siembra_table::room::Movement;
use siembra_table::tournament::Change;

pub(super) struct Document {
    paths: Value,
    answers: SchemaGenerator,
    /// A type may be stricter as it is written than as it is read, so these share no names.
    requests: SchemaGenerator,
}

/// The document, the operation so far, its method and its path.
pub(super) struct Operation<'a>(&'a mut Document, Value, &'a str, String);

impl Document {
    pub(super) fn route<'a>(
        &'a mut self,
        method: &'a str,
        path: &str,
        summary: &str,
    ) -> Operation<'a> {
        let (path, summary) = (path.replace('*', ""), summary.trim());
        let names = path.split('/').filter_map(|part| part.strip_prefix('{'));
        let parameters = names.map(|name| name.trim_end_matches('}')).map(|name| {
            let schema = match name {
                "game" => siembra_table::protocol::schema::game_name(&mut self.requests),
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
    pub(super) fn takes<T: JsonSchema>(self) -> Self {
        let schema = self.0.requests.subschema_for::<T>();
        self.takes_as("application/json", &schema)
    }

    pub(super) fn takes_text(self) -> Self {
        self.takes_as("text/plain", &json_schema!({"type": "string"}))
    }

    fn takes_as(mut self, kind: &str, schema: &Schema) -> Self {
        self.1["requestBody"] = json!({"required": true, "content": {kind: {"schema": schema}}});
        self
    }

    /// Those of `T`'s fields that the route reads.
    pub(super) fn query<T: JsonSchema>(mut self, names: &[&str]) -> Self {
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

    pub(super) fn gives<T: JsonSchema>(self, status: u16) {
        let schema = self.0.answers.subschema_for::<T>();
        self.finish(status, &json!({"application/json": {"schema": schema}}));
    }

    pub(super) fn gives_as(self, kind: &str) {
        self.finish(200, &json!({kind: {}}));
    }

    /// An empty object.
    pub(super) fn gives_nothing(self, status: u16) {
        self.finish(status, &json!({"application/json": {}}));
    }

    pub(super) fn upgrades(self) {
        self.finish(101, &json!({}));
    }

    /// A page is sent whatever the status, so that it can say what is wrong.
    pub(super) fn gives_page(mut self) {
        let page = json!({"description": "The page", "content": {"text/html": {}, "application/json": {}}});
        self.1["responses"] = json!({"4XX": page, "5XX": page});
        self.gives_as("text/html");
    }

    fn finish(mut self, status: u16, content: &Value) {
        self.1["responses"][status.to_string()] =
            json!({"description": "Done", "content": content});
        self.0.paths[&self.3][self.2] = self.1;
    }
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
    super::describe(&mut all);
    all.answers.subschema_for::<ServerMessage>();
    all.answers.subschema_for::<TournamentMessage>();
    all.answers.subschema_for::<Movement>();
    let error = all.answers.subschema_for::<ErrorBody>();
    let error = json!({"type": "object", "properties": {"error": error}, "required": ["error"]});
    let mut schemas = all.answers.take_definitions(true);
    let (message, room) = (
        all.requests.subschema_for::<ClientMessage>(),
        all.requests.subschema_for::<NewRoom>(),
    );
    schemas.insert("ClientMessage".into(), message.into());
    schemas.insert("NewRoom".into(), room.into());
    schemas.insert(
        "Change".into(),
        all.requests.subschema_for::<Change>().into(),
    );
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Siembra",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "A program that follows the docs keeps working, and any break has its upgrade step in the changelog. Ignore fields, values and messages that you do not know.",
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
