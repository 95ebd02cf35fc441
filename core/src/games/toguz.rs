//! Toguz kumalak: nine pits of nine seeds, and a tuzdyk for each side to win.

use super::kumalak::{Form, Kumalak};

pub(crate) type Toguz = Kumalak<9>;

impl Form for Toguz {
    const NAME: &str = "toguz";
    const ALIASES: &[&str] = &[
        "Toguz kumalak",
        "Togyz kumalak",
        "Togyz qumalaq",
        "Toguz korgool",
        "Тоғызқұмалақ",
        "Тогызкумалак",
        "Тогуз коргоол",
        "தொகுஸ் குமலாக்",
    ];
    const HAS_TUZDYK: bool = true;
}
