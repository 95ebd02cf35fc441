//! The names by which a record may call a game.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use unicode_normalization::char::decompose_canonical;

use super::error::{Fault, RecordError};
use super::spelling::title;
use crate::small::map_of;
use crate::{GAMES, GameInfo};

/// A game, and which of its names was used.
pub(super) type Named = (GameInfo, &'static str);

/// By their folded names.
static NAMES: LazyLock<BTreeMap<String, Named>> = LazyLock::new(|| {
    let names = |&game: &GameInfo| {
        let names = game.aliases.iter().copied().chain([game.name]);
        names.map(move |name| (fold(name), (game, name)))
    };
    map_of(GAMES.iter().flat_map(names))
});

pub(super) fn game_called(name: &str) -> Option<Named> {
    NAMES.get(&fold(name)).copied()
}

/// Each game that a text names, in one word or in two.
pub(super) fn games_in(text: &str) -> impl Iterator<Item = Named> {
    let mut previous = String::new();
    let words = text.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
    let games = words.map(fold).flat_map(move |word| {
        previous.push_str(&word);
        let games = [&previous, &word].map(|name| NAMES.get(name).copied());
        previous = word;
        games
    });
    games.flatten()
}

pub(super) fn no_game(how_many: &str) -> RecordError {
    let tag = |game: &GameInfo| format!("[Variant \"{}\"]", title(game.name));
    let tags: Vec<_> = GAMES.iter().map(tag).collect();
    let why = format!(
        "the record names {how_many}; begin it with {}",
        tags.join(" or ")
    );
    RecordError::new(Fault::UnknownGame, why)
}

/// Makes `EmptyCapture`, `empty_capture` and `EMPTY CAPTURE` the same, and drops accents.
pub(super) fn fold(text: &str) -> String {
    // Not `nfd`, whose further tables would be a tenth of the module that browsers download.
    let mut parts = Vec::new();
    for letter in text.chars() {
        decompose_canonical(letter, |part| parts.push(part));
    }
    let letters = parts.into_iter().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
