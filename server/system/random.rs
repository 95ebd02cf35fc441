//! Values that nobody can foresee.

use siembra_table::ids::{JoinCode, RoomId, Token};
use uuid::Uuid;

pub(crate) fn room_id() -> RoomId {
    RoomId::new(Uuid::new_v4())
}

pub(crate) fn token() -> Token {
    Token::new(Uuid::new_v4())
}

pub(crate) fn join_code() -> JoinCode {
    JoinCode::draw(number)
}

pub(crate) fn number() -> u32 {
    Uuid::new_v4().as_fields().0
}
