//! What the tags say: the game, its options, its start and its players.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::{Map, Value};

use super::error::{Doubts, Fault, RecordError, Span};
use super::names::{Named, fold, game_called, games_in, no_game};
use super::quoting::{UNKNOWN, unescape};
use super::spelling::title;
use super::word::pair;
use super::{digits, fen};
use crate::rules::game::Notation;
use crate::small::map_of;
use crate::{
    Board, GAMES, HeadStart, OptionKind, OptionSpec, Pit, Position, Rules, RulesError, Side, Sides,
};

/// The tags that are read, besides one for each option.
const TAGS: [&str; 12] = [
    "variant",
    "south",
    "north",
    "result",
    "termination",
    "first",
    "head_start",
    "fen",
    "open_pits",
    "burnt_pits",
    "tuzdyks",
    "start_round",
];

/// What other programs call the two sides.
const SIDES: [(&str, &str); 4] = [
    ("white", "south"),
    ("black", "north"),
    ("p1", "south"),
    ("p2", "north"),
];

/// PGN's and OGN's tags that say nothing of the game itself. A side's name may come before one, as in `WhiteElo`.
const OCCASION: &str = "event site date round time timecontrol annotator source title comment \
    elo ratingdiff team utcdate utctime setup";

#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    pub(super) value: &'a str,
    pub(super) span: Span<'a>,
}

#[derive(Default)]
pub(super) struct Tags<'a> {
    read: BTreeMap<&'static str, Tag<'a>>,
    /// The games that the title and the other tags speak of.
    mentioned: Vec<Named>,
}

impl<'a> Tags<'a> {
    /// A tag that we do not read is passed over, unless it looks like a slip for one that we do.
    pub(super) fn add(
        &mut self,
        name: &str,
        tag: Tag<'a>,
        doubts: &mut Doubts,
    ) -> Result<(), RecordError> {
        let name = our_name(name);
        let Some(&known) = READ.get(&name) else {
            self.look_for_game(tag.value);
            let bare = ["south", "north"]
                .iter()
                .find_map(|side| name.strip_prefix(side));
            if let Some(known) = OCCASION.split(' ').find(|&it| it == bare.unwrap_or(&name)) {
                self.read.extend(bare.is_none().then_some((known, tag)));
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

    /// Notes each game that a text names.
    pub(super) fn look_for_game(&mut self, text: &str) {
        for named in games_in(text) {
            if !self.mentioned.contains(&named) {
                self.mentioned.push(named);
            }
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
        self.get("date")
            .map(|tag| tag.value)
            .filter(is_known)
            .map(unescape)
    }

    /// The position before the first move. `opener` opens unless the tags say who does.
    pub(super) fn start(&self, rules: Rules, opener: Side) -> Result<Position, RecordError> {
        let start = self.board(rules, opener)?;
        let form = "write the side and its seeds, as in North 3";
        let given = self.read("head_start", form, head_start)?;
        let Some((given, tag)) = given.zip(self.get("head_start")) else {
            return Ok(start);
        };
        match self.get("fen") {
            None => (start.with_head_start(given))
                .map_err(|why| tag.span.error(Fault::BadPosition, why)),
            Some(_) if start.head_start() == Some(given) => Ok(start),
            Some(_) => {
                let why = "the FEN tag's board does not have this head start";
                Err(tag.span.error(Fault::BadPosition, why))
            }
        }
    }

    /// The board that the FEN tag gives, or else the usual start.
    fn board(&self, rules: Rules, opener: Side) -> Result<Position, RecordError> {
        let first = self.read("first", "write South or North", fen::side)?;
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
        let fits = |board: &Board| {
            Side::BOTH
                .iter()
                .all(|&side| board.pits[side].len() == usize::from(pits))
        };
        let board = fen::read(fen.value).filter(fits).ok_or_else(|| {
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
            tuzdyk: tuzdyk.or(board.tuzdyk),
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

    /// The game that the record names, if it names one. What two-digit moves and `PlayOK` show
    /// together outweighs a mention.
    pub(super) fn game(&self, has_last_pits: bool) -> Result<Option<Named>, RecordError> {
        if let Some(Tag { value, span }) = self.get("variant") {
            let unknown = || span.error(Fault::UnknownGame, RulesError::UnknownGame(value.into()));
            return game_called(value).map(Some).ok_or_else(unknown);
        }
        // Of two names for one game, the other may say more than its usual one does.
        let named = self
            .mentioned
            .iter()
            .min_by_key(|(game, name)| game.name == *name);
        match named.filter(|_| !(has_last_pits && self.is_playok())) {
            Some((game, _)) if self.mentioned.iter().any(|(other, _)| other != game) => {
                Err(no_game("several games"))
            }
            named => Ok(named.copied()),
        }
    }

    fn is_playok(&self) -> bool {
        (self.get("site")).is_some_and(|tag| fold(tag.value).contains("playok"))
    }

    /// The games whose moves give their last pits. Of those, the site `PlayOK` has only Toguz kumalak.
    pub(super) fn games_with_last_pits(&self) -> impl Iterator<Item = Named> {
        let games = GAMES
            .iter()
            .filter(|game| game.notation == Notation::Digits);
        games
            .filter(|game| !self.is_playok() || game.name == "toguz")
            .map(|&game| (game, game.name))
    }

    pub(super) fn rules(&self, (game, called): Named) -> Result<Rules, RecordError> {
        let chosen =
            |spec: &OptionSpec| Some((spec.name.to_owned(), option_value(spec.kind, called)?));
        let mut options: Map<_, _> = map_of(game.options.iter().filter_map(chosen));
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

/// Every tag that is read, by its folded name.
static READ: LazyLock<BTreeMap<String, &'static str>> = LazyLock::new(|| {
    let names = TAGS.into_iter().chain(option_names());
    map_of(names.map(|name| (fold(name), name)))
});

/// A tag's name, folded, and with a side called as we call it.
fn our_name(name: &str) -> String {
    let name = fold(name);
    let renamed =
        |(theirs, ours): &(&str, &str)| Some(format!("{ours}{}", name.strip_prefix(theirs)?));
    SIDES.iter().find_map(renamed).unwrap_or(name)
}

pub(super) fn is_read(name: &str) -> bool {
    READ.contains_key(&our_name(name))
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

/// A side and a number, in either order.
fn head_start(text: &str) -> Option<HeadStart> {
    let is_digit = |sign: char| sign.is_ascii_digit();
    let side = fen::side(text.trim_matches(|sign: char| !sign.is_alphabetic()))?;
    let seeds = text.trim_matches(|sign| !is_digit(sign)).parse().ok()?;
    Some(HeadStart { side, seeds })
}

fn tuzdyks(text: &str) -> Option<Sides<Option<Pit>>> {
    let numbers = pair(text)?;
    let pits = Sides::from_fn(|side| digits::pit(numbers[side].into()));
    let is_read = |&side: &Side| pits[side].is_some() || numbers[side] == 0;
    Side::BOTH.iter().all(is_read).then_some(pits)
}
