//! Room ids and seat tokens. The server keeps only hashes of the secret ones.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize, Serializer};
use sha2::{Digest, Sha256};
use uuid::Uuid;

/// The id in a players' link: 122 random bits, told to the room's maker and then forgotten.
/// A tournament has one too, which the server does keep.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(with = "String", inline)
)]
pub struct RoomId(Uuid);

impl RoomId {
    pub fn new(random: Uuid) -> Self {
        Self(random)
    }

    pub fn watch_id(self) -> WatchId {
        WatchId(hashed(self.0, b""))
    }

    /// The room of a game in the tournament that has this id. Every node comes to the same one.
    pub fn of_game(self, round: u16, game: u16) -> Self {
        Self(hashed(self.0, format!("game {round} {game}").as_bytes()))
    }

    /// The tournament that follows the one that has this id, in a season.
    pub fn of_next(self) -> Self {
        Self(hashed(self.0, b"next"))
    }

    /// A number that follows from it, for a deal.
    pub fn seed(self) -> u64 {
        self.0.as_u64_pair().0
    }
}

impl fmt::Debug for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.watch_id().fmt(f)
    }
}

fn hashed(id: Uuid, purpose: &[u8]) -> Uuid {
    let hash = Sha256::new()
        .chain_update(id)
        .chain_update(purpose)
        .finalize();
    Uuid::from_bytes(std::array::from_fn(|i| hash[i]))
}

/// The id in a watchers' link, and the id of the room's log in memory and in the store.
///
/// It is a hash of the [`RoomId`], so nothing reached through it can reveal that id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(with = "String", inline)
)]
pub struct WatchId(Uuid);

impl WatchId {
    pub fn as_bytes(&self) -> &[u8; 16] {
        self.0.as_bytes()
    }

    pub fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(Uuid::from_bytes(bytes))
    }

    /// Where the store keeps the tournament that has this watch id.
    pub fn of_tournament(self) -> Self {
        Self(hashed(self.0, b"tournament"))
    }
}

/// The form for logs: enough to tell rooms apart, and too little to enter one.
impl fmt::Debug for WatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0.as_fields().0)
    }
}

macro_rules! written_as_hex {
    ($($id:ty),+) => {$(
        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.simple().fmt(f)
            }
        }

        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.0.simple().serialize(serializer)
            }
        }
    )+};
}
written_as_hex!(RoomId, WatchId);

/// What the link that someone followed lets them do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Play,
    Watch,
}

/// The id in a URL, which may be of either kind.
#[derive(Clone, Copy, Deserialize)]
pub struct LinkId(Uuid);

impl LinkId {
    /// The id in a link of any of the page's kinds, or an id alone.
    pub fn find(text: &str) -> Option<Self> {
        let after = |mark| text.split_once(mark).map(|(_, rest)| rest);
        let rest = after("/r/")
            .or_else(|| after("/t/"))
            .or_else(|| after("room="))
            .unwrap_or(text.trim());
        rest.get(..32)?.parse().ok().map(Self)
    }

    /// The room that it would lead to as each kind of id.
    pub fn candidates(self) -> [(WatchId, Access); 2] {
        [
            (RoomId(self.0).watch_id(), Access::Play),
            (WatchId(self.0), Access::Watch),
        ]
    }
}

impl From<RoomId> for LinkId {
    fn from(id: RoomId) -> Self {
        Self(id.0)
    }
}

/// What a class types to find a tournament. It has no vowels, so it spells nothing, and no letter
/// that looks like a digit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
pub struct JoinCode(pub String);

impl JoinCode {
    const SIGNS: &[u8] = b"CDFHJKMNPRTVWXY3479";
    const LENGTH: usize = 6;

    pub fn draw(chance: impl Fn() -> u32) -> Self {
        let sign = |_| char::from(Self::SIGNS[chance() as usize % Self::SIGNS.len()]);
        Self((0..Self::LENGTH).map(sign).collect())
    }

    /// As people type it: in either case, and with any spaces or dashes.
    pub fn read(text: &str) -> Self {
        let signs = text
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .take(Self::LENGTH + 1);
        Self(signs.map(|sign| sign.to_ascii_uppercase()).collect())
    }
}

/// The secret that holds a seat. It has no `Debug` or `Display`, so it cannot reach a log.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(with = "String", inline)
)]
#[serde(try_from = "String")]
pub struct Token(String);

impl Token {
    const DIGITS: RangeInclusive<usize> = 32..=128;

    pub fn new(random: Uuid) -> Self {
        Self(random.simple().to_string())
    }

    /// The id of the room that this token makes on a device. A client that could choose an id could
    /// take one that a tournament is going to need.
    pub fn room_id(&self) -> RoomId {
        let hash = Sha256::new().chain_update(&self.0).chain_update(" room");
        let hash = hash.finalize();
        RoomId(Uuid::from_bytes(std::array::from_fn(|i| hash[i])))
    }

    pub fn hash(&self) -> TokenHash {
        TokenHash::of(&self.0)
    }
}

impl TryFrom<String> for Token {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if Self::DIGITS.contains(&text.len()) && text.bytes().all(|b| b.is_ascii_hexdigit()) {
            return Ok(Self(text));
        }
        let (min, max) = Self::DIGITS.into_inner();
        Err(format!("a token is {min} to {max} hex digits"))
    }
}

/// A token as it is stored and compared. Tokens are random, so a fast hash with no salt is enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TokenHash(#[serde(with = "hex")] pub [u8; 32]);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}
