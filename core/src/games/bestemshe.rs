//! Bestemshe, the children's form of Toguz kumalak: five pits of five seeds, and no tuzdyk.

use super::kumalak::{Form, Kumalak};

pub(crate) type Bestemshe = Kumalak<5>;

impl Form for Bestemshe {
    const NAME: &str = "bestemshe";
    const ALIASES: &[&str] = &["Бестемше", "பெஸ்தெம்ஷே"];
    const HAS_TUZDYK: bool = false;
}
