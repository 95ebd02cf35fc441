//! The table crate in a browser. Each call is a name and some JSON, and so is its answer.
//!
//! A call that the server can answer too has its route's name and gives the same answer. The
//! page's worker stores a room's log, and passes in the date and any chance.

#[cfg(target_family = "wasm")]
mod exports;
mod room;
mod thinking;

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use siembra_core::Record;
use siembra_table::answers::{AnalysisRequest, GameList, NamedList, NamedPuzzle, PlayRequest};
use siembra_table::json::to_json;
use siembra_table::protocol::ErrorBody;
use siembra_table::{Unreadable, read_entry_from};

use self::room::OpenRoom;
use self::thinking::Thinker;

type Result<T, E = Failure> = std::result::Result<T, E>;

/// Any error, as the page is told of it.
struct Failure(Box<ErrorBody>);

impl Failure {
    fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self(ErrorBody::new(code, message.into()).into())
    }
}

impl<E: Into<siembra_table::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(ErrorBody::from(&error.into()).into())
    }
}

/// All that the module keeps between calls.
pub struct Device {
    thinker: Thinker,
    /// The room that was opened last. Like a room on the server, it is only a cache of its log.
    room: Option<OpenRoom>,
}

impl Device {
    /// `clock` gives the time since any one moment.
    pub fn new(clock: fn() -> Duration) -> Self {
        let (thinker, room) = (Thinker::new(clock), None);
        Self { thinker, room }
    }

    /// Gives `{"answer": …}`, or `{"error": …}` as the API does.
    pub fn call(&mut self, name: &str, body: &str) -> String {
        match self.answer(name, body) {
            Ok(answer) => format!(r#"{{"answer":{answer}}}"#),
            Err(Failure(error)) => format!(r#"{{"error":{}}}"#, to_json(&error)),
        }
    }

    fn answer(&mut self, name: &str, body: &str) -> Result<String> {
        let thinker = &mut self.thinker;
        match name.split('/').collect::<Vec<_>>()[..] {
            ["games"] => written(&GameList::new()?),
            ["play"] => written(&read::<PlayRequest>(body)?.play()?),
            ["records"] => written(&read_record(body)?),
            ["puzzles", id] => written(&NamedPuzzle::find(id)?.describe()),
            ["puzzles", id, "moves"] => written(&thinker.judge(id, body)?),
            ["analysis"] => written(&thinker.score(&read::<AnalysisRequest>(body)?.position()?)),
            ["review"] => written(&thinker.review(read(body)?)?),

            ["outcomes"] => written(&read::<AnalysisRequest>(body)?.position()?.outcomes()),
            ["score"] => written(&thinker.score(&read(body)?)),
            ["choose"] => written(&thinker.choose(&read(body)?)),
            ["search"] => written(&thinker.search(&read(body)?)?),
            ["room", "found"] => written(&room::found(read(body)?)?),
            ["room", "open"] => {
                self.room = None;
                self.room = Some(OpenRoom::open(read(body)?)?);
                written(&())
            }
            ["room", question] => match &mut self.room {
                Some(room) => room.answer(question, body),
                None => Err(Failure::new("room_not_found", "no room is open")),
            },
            _ => Err(no_such_call()),
        }
    }
}

fn no_such_call() -> Failure {
    Failure::new("not_found", "there is no such call")
}

/// Calls and a log's entries are read in one way, and through a `Value`. For each further way, and for
/// reading text directly, serde would add much code to the download.
fn parse<T: DeserializeOwned>(json: &str) -> Result<T, Unreadable> {
    read_entry_from(&serde_json::from_str::<Value>(json)?)
}

fn read<T: DeserializeOwned>(body: &str) -> Result<T> {
    parse(body).map_err(|_| Failure::new("bad_request", "the call cannot be read"))
}

/// The browser has put this character for each byte that it could not decode.
fn read_record(text: &str) -> Result<NamedList> {
    let has_bad_bytes = text.contains(char::REPLACEMENT_CHARACTER);
    Ok(NamedList::new(Record::read_decoded(text, has_bad_bytes))?)
}

#[expect(clippy::unnecessary_wraps, reason = "it ends each arm that may fail")]
fn written(answer: &impl Serialize) -> Result<String> {
    Ok(to_json(answer))
}
