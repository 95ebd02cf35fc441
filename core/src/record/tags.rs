//! What the tags say: the game, its options, its start and its players.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;

use super::error::{Doubts, Fault, RecordError, Span};
use super::quoting::{UNKNOWN, unescape};
use super::spelling::title;
use crate::{
    Board, GAMES, GameInfo, OptionKind, Pit, Position, Row, Rules, RulesError, Side, Sides,
};

/// The tags that are read, besides one for each option.
const TAGS: [&str; 11] = [
    "variant",
    "south",
    "north",
    "result",
    "termination",
    "first",
    "fen",
    "open_pits",
    "burnt_pits",
    "tuzdyks",
    "start_round",
];

/// PGN's and OGN's tags that say nothing of the game itself.
const OCCASION: [&str; 10] = [
    "event",
    "site",
    "date",
    "round",
    "time",
    "timecontrol",
    "annotator",
    "source",
    "title",
    "comment",
];

#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    pub(super) value: &'a str,
    pub(super) span: Span<'a>,
}

#[derive(Default)]
pub(super) struct Tags<'a> {
    read: BTreeMap<&'static str, Tag<'a>>,
    /// The games that the title and the other tags speak of.
    mentioned: Vec<GameInfo>,
    date: Option<&'a str>,
}

impl<'a> Tags<'a> {
    /// A tag that we do not read is passed over, unless it looks like a slip for one that we do.
    pub(super) fn add(
        &mut self,
        name: &str,
        tag: Tag<'a>,
        doubts: &mut Doubts,
    ) -> Result<(), RecordError> {
        let name = fold(name);
        let Some(&known) = READ.get(&name) else {
            self.look_for_game(tag.value);
            if name == "date" {
                self.date = Some(tag.value);
            }
            if OCCASION.contains(&name.as_str()) {
                return Ok(());
            }
            if let Some(known) = slip_for(&name) {
                let why = format!("there is no such tag; is it {}?", title(known));
                return Err(tag.span.error(Fault::BadTag, why));
            }
            doubts.add(tag.span.error(
                Fault::UnknownTag,
                "this tag is not known, and was passed over",
            ));
            return Ok(());
        };
        match self.read.insert(known, tag) {
            Some(earlier) if earlier.value != tag.value => {
                let why = format!("line {} gives this tag another value", earlier.span.line);
                Err(tag.span.error(Fault::BadTag, why))
            }
            _ => Ok(()),
        }
    }

    /// Notes each game that a text names, in one word or in two.
    pub(super) fn look_for_game(&mut self, text: &str) {
        let mut previous = String::new();
        for word in text.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation()) {
            let word = fold(word);
            previous.push_str(&word);
            for &game in [&word, &previous]
                .into_iter()
                .filter_map(|it| NAMES.get(it))
            {
                if !self.mentioned.contains(&game) {
                    self.mentioned.push(game);
                }
            }
            previous = word;
        }
    }

    /// A tag that is blank or `?` counts as left out.
    pub(super) fn get(&self, name: &str) -> Option<Tag<'a>> {
        let tag = self.read.get(name).copied();
        tag.filter(|tag| !["", UNKNOWN].contains(&tag.value))
    }

    pub(super) fn name(&self, side: Side) -> Option<String> {
        self.get(&side.to_string()).map(|tag| unescape(tag.value))
    }

    pub(super) fn date(&self) -> Option<String> {
        let is_known = |date: &&str| date.contains(|c: char| c.is_ascii_digit());
        self.date.filter(is_known).map(unescape)
    }

    /// The position before the first move. `opener` opens unless the tags say who does.
    pub(super) fn start(&self, opener: Side) -> Result<Position, RecordError> {
        let rules = self.rules()?;
        let first = self.read("first", "write South or North", side)?;
        let open = self.read("open_pits", "write south's and north's, as in 7-3", pair)?;
        let burnt = self.read("burnt_pits", "write south's and north's, as in 0-3", pair)?;
        let form = "write south's pit and north's, from 1, or 0 for none, as in 3-0";
        let tuzdyk = self.read("tuzdyks", form, tuzdyks)?;
        let round = self.read("start_round", "write a number", |text| text.parse().ok())?;
        let Some(fen) = self.get("fen") else {
            let needs = ["open_pits", "burnt_pits", "tuzdyks", "start_round"];
            let dealt = rules.is_dealt().then_some("start");
            return match needs
                .into_iter()
                .chain(dealt)
                .find_map(|name| self.get(name))
            {
                Some(tag) => Err(tag.span.error(Fault::BadPosition, "this needs a FEN tag")),
                None => Ok(rules.start(first.unwrap_or(opener))),
            };
        };
        let pits = rules.game().pits;
        let board = board(fen.value, pits.into()).ok_or_else(|| {
            let why = format!(
                "write south's {pits} pits, north's {pits}, the two stores, and S or N to move"
            );
            fen.span.error(Fault::BadPosition, why)
        })?;
        if first.is_some() && first != board.turn {
            let why = "the First tag gives the other side the move";
            return Err(fen.span.error(Fault::BadPosition, why));
        }
        let position = rules.set_up(Board {
            open,
            burnt,
            tuzdyk,
            round,
            ..board
        });
        position.map_err(|why| fen.span.error(Fault::BadPosition, why))
    }

    fn read<T>(
        &self,
        name: &str,
        form: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, RecordError> {
        let read =
            |tag: Tag| read(tag.value).ok_or_else(|| tag.span.error(Fault::BadPosition, form));
        self.get(name).map(read).transpose()
    }

    pub(super) fn rules(&self) -> Result<Rules, RecordError> {
        let game = match (self.get("variant"), &self.mentioned[..]) {
            (Some(Tag { value, span }), _) => game_called(value).ok_or_else(|| {
                span.error(Fault::UnknownGame, RulesError::UnknownGame(value.into()))
            })?,
            (None, &[game]) => game,
            (None, []) => return Err(no_game("no game")),
            (None, _) => return Err(no_game("several games")),
        };

        let mut options = Map::new();
        let mut rules = Rules::new(game.name, &options)
            .map_err(|why| RecordError::new(Fault::UnknownGame, why))?;
        for name in option_names() {
            let Some(tag) = self.get(name) else { continue };
            let spec = game.options.iter().find(|spec| spec.name == name);
            let value = spec.and_then(|spec| option_value(spec.kind, tag.value));
            options.insert(name.into(), value.unwrap_or_else(|| tag.value.into()));
            let checked = Rules::new(game.name, &options);
            rules = checked.map_err(|why| tag.span.error(Fault::BadOption, why))?;
        }
        Ok(rules)
    }
}

/// Every name of every game, folded.
static NAMES: LazyLock<BTreeMap<String, GameInfo>> = LazyLock::new(|| {
    let names = |&game: &GameInfo| {
        [game.name]
            .into_iter()
            .chain(game.aliases.iter().copied())
            .map(move |name| (fold(name), game))
    };
    GAMES.iter().flat_map(names).collect()
});

fn game_called(name: &str) -> Option<GameInfo> {
    NAMES.get(&fold(name)).copied()
}

fn no_game(how_many: &str) -> RecordError {
    let tags: Vec<_> = GAMES
        .iter()
        .map(|game| format!("[Variant \"{}\"]", title(game.name)))
        .collect();
    let why = format!(
        "the record names {how_many}; begin it with {}",
        tags.join(" or ")
    );
    RecordError::new(Fault::UnknownGame, why)
}

/// Every tag that is read, by its folded name.
static READ: LazyLock<BTreeMap<String, &'static str>> = LazyLock::new(|| {
    let names = TAGS.into_iter().chain(option_names());
    names.map(|name| (fold(name), name)).collect()
});

pub(super) fn is_read(name: &str) -> bool {
    READ.contains_key(&fold(name))
}

/// The tag that a folded name is one slip away from.
fn slip_for(name: &str) -> Option<&'static str> {
    let length = name.chars().count();
    // The distance is dear, and one slip leaves the length nearly alone, and one end or the other.
    let may_be_near = |known: &str| {
        known.len().abs_diff(length) <= 1
            && (known.chars().next() == name.chars().next()
                || known.chars().next_back() == name.chars().next_back())
    };
    let is_near = |known: &str| may_be_near(known) && strsim::osa_distance(known, name) == 1;
    let near = READ.iter().find(|(known, _)| is_near(known));
    near.map(|(_, &known)| known)
}

fn option_names() -> impl Iterator<Item = &'static str> {
    GAMES
        .iter()
        .flat_map(|game| game.options)
        .map(|spec| spec.name)
}

/// Makes `EmptyCapture`, `empty_capture` and `EMPTY CAPTURE` the same, and drops accents.
pub(super) fn fold(text: &str) -> String {
    let letters = text.nfd().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

fn option_value(kind: OptionKind, text: &str) -> Option<Value> {
    match (kind, fold(text).as_str()) {
        (OptionKind::Flag { .. }, "true" | "yes" | "on" | "1") => Some(true.into()),
        (OptionKind::Flag { .. }, "false" | "no" | "off" | "0") => Some(false.into()),
        (OptionKind::Limit { .. }, "none" | "null") => Some(Value::Null),
        (OptionKind::Choice { values, .. }, word) => {
            let value = values.iter().find(|value| fold(value) == word);
            value.map(|&value| value.into())
        }
        _ => text.parse::<u64>().ok().map(Value::from),
    }
}

fn side(text: &str) -> Option<Side> {
    match fold(text).as_str() {
        "south" | "s" => Some(Side::South),
        "north" | "n" => Some(Side::North),
        _ => None,
    }
}

/// Any kind that a word processor makes of a hyphen.
pub(super) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

fn fields(text: &str) -> Vec<&str> {
    text.split(is_dash).map(str::trim).collect()
}

fn pair(text: &str) -> Option<Sides<u8>> {
    let [south, north] = fields(text).try_into().ok()?;
    let (south, north) = (south.parse().ok()?, north.parse().ok()?);
    Some(Sides { south, north })
}

fn tuzdyks(text: &str) -> Option<Sides<Option<Pit>>> {
    let pit = |number: u8| {
        number
            .checked_sub(1)
            .map(|pit| Pit::try_from(i64::from(pit)))
    };
    let Sides { south, north } = pair(text)?;
    Some(Sides {
        south: pit(south).transpose().ok()?,
        north: pit(north).transpose().ok()?,
    })
}

fn board(fen: &str, pits: usize) -> Option<Board> {
    let mut fields = fields(fen);
    let turn = side(fields.pop()?)?;
    let counts = fields.iter().map(|field| field.parse().ok());
    let counts: Vec<u8> = counts.collect::<Option<_>>()?;
    let &[south, north] = counts.get(2 * pits..)? else {
        return None;
    };
    let row = |from: usize| Row::try_from(counts[from..from + pits].to_vec()).ok();
    let rows = Sides {
        south: row(0)?,
        north: row(pits)?,
    };
    Some(Board {
        stores: Sides { south, north },
        ..Board::new(rows, turn)
    })
}

/// A result as it is written.
#[derive(Clone, Copy)]
pub(super) enum Stated {
    Unknown,
    Winner(Option<Side>),
    /// The two stores, as OGN gives a result.
    Stores(Sides<u8>),
}

impl Stated {
    pub(super) fn read(text: &str) -> Option<Self> {
        Some(match fields(text)[..] {
            ["*"] => Self::Unknown,
            ["1", "0"] => Self::Winner(Some(Side::South)),
            ["0", "1"] => Self::Winner(Some(Side::North)),
            ["1/2" | "½", "1/2" | "½"] => Self::Winner(None),
            _ => Self::Stores(pair(text)?),
        })
    }
}
