//! A tournament's standings as a spreadsheet.

use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;
use siembra_table::tournament::{GameOutcome, Line, Player, SeasonStanding, Standing, Tournament};

use crate::assets::translate;
use crate::error::{Error, Result};
use crate::live::TournamentHandle;
use crate::web::extract::Params;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Style {
    /// That of the headings. By default it is English.
    language: Option<String>,
    /// `point` writes `0.5` with `,` between cells, and `comma` writes `0,5` with `;`. By default it
    /// is as `language` writes a half.
    decimal: Option<Decimal>,
}

/// A spreadsheet program reads a file by the custom of its user's country.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "snake_case")]
enum Decimal {
    Point,
    Comma,
}

struct Sheet<'a> {
    tournament: &'a Tournament,
    language: &'a str,
    decimal: Decimal,
}

impl Sheet<'_> {
    fn word(&self, name: &str) -> &'static str {
        translate(self.language, &format!("results.{name}"))
    }

    /// The file's separator, and the one that a program in another country would split it at.
    fn separators(&self) -> (u8, &'static str) {
        match self.decimal {
            Decimal::Point => (b',', ";"),
            Decimal::Comma => (b';', ","),
        }
    }

    fn points(&self, halves: u32) -> String {
        match (halves / 2, halves % 2, self.decimal) {
            (whole, 0, _) => whole.to_string(),
            (whole, _, Decimal::Point) => format!("{whole}.5"),
            (whole, _, Decimal::Comma) => format!("{whole},5"),
        }
    }

    /// A spreadsheet takes a cell that begins with anything but a letter for a formula, a number
    /// or a date, and an apostrophe keeps it as text. Where another country's program would begin
    /// a cell, only a formula is guarded against, so that "Li, 5B" stays as it is.
    fn as_text(&self, text: &str) -> String {
        let guarded = |(at, part): (usize, &str)| match part.trim_start().chars().next() {
            Some(first) if "=+-@\"".contains(first) || at == 0 && !first.is_alphabetic() => {
                format!("'{part}")
            }
            _ => part.to_owned(),
        };
        let (_, foreign) = self.separators();
        let parts: Vec<_> = text.split(foreign).enumerate().map(guarded).collect();
        parts.join(foreign)
    }

    /// Such as "beat Ana".
    fn game(&self, line: &Line) -> String {
        let has_won = line.outcome.and_then(GameOutcome::winner) == Some(line.side);
        let words = self.word(match line.outcome {
            None => "playing",
            Some(GameOutcome::Bye) => "bye",
            Some(GameOutcome::NotPlayed) => "not_played",
            Some(GameOutcome::Played(None) | GameOutcome::Ruled(None)) => "drew",
            Some(GameOutcome::Played(_) | GameOutcome::Ruled(_)) if has_won => "won",
            Some(GameOutcome::Played(_) | GameOutcome::Ruled(_)) => "lost",
            Some(GameOutcome::Forfeited { .. }) if has_won => "won_by_forfeit",
            Some(GameOutcome::Forfeited { .. } | GameOutcome::BothForfeited) => "forfeited",
        });
        let opponent = line.opponent.and_then(|it| self.tournament.player(it));
        let text = words.replace(
            "{player}",
            &opponent.map(|it| it.label.to_string()).unwrap_or_default(),
        );
        if line.counts {
            text
        } else {
            format!("{text} ({})", self.word("not_counted"))
        }
    }

    /// The headings, and then a row for each player. A season adds two columns at the end, and rows
    /// for those who are in its table but not in this tournament.
    fn rows(&self) -> Vec<Vec<String>> {
        let (cards, rounds) = (self.tournament.scorecards(), 1..=self.tournament.round());
        let words = |names: &[&str]| {
            names
                .iter()
                .map(|name| self.word(name).to_owned())
                .collect::<Vec<_>>()
        };
        let mut headings = words(&["rank", "player", "name", "points", "buchholz", "seeds"]);
        let heading = |round: u16| self.word("round").replace("{round}", &round.to_string());
        headings.extend(rounds.clone().map(heading));

        let name = |player: &Player| self.as_text(&player.name.to_string());
        let row = |standing: Standing| {
            let mut cells = vec![
                standing.rank.to_string(),
                standing.player.id.to_string(),
                name(standing.player),
                self.points(standing.halves),
                self.points(standing.buchholz_halves),
                standing.seeds.to_string(),
            ];
            cells.extend(rounds.clone().map(|round| {
                let lines = cards.of(standing.player.id).in_round(round).iter();
                let games: Vec<_> = lines.map(|line| self.game(line)).collect();
                self.as_text(&games.join(", "))
            }));
            (standing.player.id, cells)
        };
        let mut rows: Vec<_> = self
            .tournament
            .standings(&cards)
            .into_iter()
            .map(row)
            .collect();

        if self.tournament.previous().is_some() {
            for SeasonStanding {
                rank,
                player,
                halves,
            } in self.tournament.season(&cards)
            {
                let season = [rank.to_string(), self.points(halves)];
                if let Some((_, cells)) = rows.iter_mut().find(|(id, _)| *id == player.id) {
                    cells.extend(season);
                } else {
                    let mut cells = vec![String::new(), player.id.to_string(), name(player)];
                    cells.resize(headings.len(), String::new());
                    cells.extend(season);
                    rows.push((player.id, cells));
                }
            }
            headings.extend(words(&["season_rank", "season_points"]));
        }
        [headings]
            .into_iter()
            .chain(rows.into_iter().map(|(_, cells)| cells))
            .collect()
    }

    fn write(&self) -> csv::Result<Vec<u8>> {
        // Without the mark, Excel takes the file for the system's own encoding.
        let mut bytes = "\u{feff}".as_bytes().to_vec();
        let mut file = csv::WriterBuilder::new()
            .delimiter(self.separators().0)
            .from_writer(&mut bytes);
        for row in self.rows() {
            file.write_record(row)?;
        }
        file.flush()?;
        drop(file);
        Ok(bytes)
    }
}

pub(super) async fn download(
    tournament: TournamentHandle,
    Params(style): Params<Style>,
) -> Result<impl IntoResponse> {
    let language = &style.language.unwrap_or_default();
    let usual = match translate(language, "results.half") {
        "0,5" => Decimal::Comma,
        _ => Decimal::Point,
    };
    let sheet = Sheet {
        tournament: &tournament.read(|it| Ok(it.clone())).await?,
        language,
        decimal: style.decimal.unwrap_or(usual),
    };
    // It writes to memory, and every row is as long as the first.
    let bytes = sheet.write().map_err(|_| Error::Busy)?;
    let kind = [(header::CONTENT_TYPE, "text/csv; charset=utf-8")];
    Ok((kind, super::attachment("results.csv"), bytes))
}
