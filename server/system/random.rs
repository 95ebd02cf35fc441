//! Values that nobody can foresee.

use siembra_table::ids::{JoinCode, RoomId, Token};
use uuid::Uuid;
use web_push_native::p256::ecdsa::SigningKey;
use web_push_native::p256::elliptic_curve::rand_core::OsRng;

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

pub(crate) fn signing_key() -> SigningKey {
    SigningKey::random(&mut OsRng)
}
