//! The figures, and how they stand against the targets.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Value, json};

/// A figure's case may be at most `limit`, or `limit` times its `base` case.
struct Target {
    figure: &'static str,
    case: &'static str,
    base: Option<&'static str>,
    limit: f64,
}

const fn ratio(figure: &'static str, [case, base]: [&'static str; 2], limit: f64) -> Target {
    let base = Some(base);
    Target {
        figure,
        case,
        base,
        limit,
    }
}

const fn ceiling(figure: &'static str, limit: f64) -> Target {
    Target {
        figure,
        case: "siembra",
        base: None,
        limit,
    }
}

const fn in_every_case(figure: &'static str, limit: f64) -> Target {
    Target {
        case: WORST,
        ..ceiling(figure, limit)
    }
}

/// It stands for whichever case has the highest figure.
const WORST: &str = "worst";

const ARCHIVES: [&str; 2] = ["100000_games", "10000_games"];

const TARGETS: [Target; 32] = [
    ratio("cpu_us_per_move", ["siembra", "colyseus"], 0.8),
    ratio("cpu_us_per_move", ["siembra", "colyseus_bun"], 1.0),
    ratio("cpu_us_per_move", ["siembra", "relay"], 1.8),
    ceiling("kib_per_connection", 8.0),
    ceiling("mib_at_rest", 20.0),
    ceiling("ms_to_pair_256_players", 1000.0),
    ceiling("p99_ms_to_the_wall", 250.0),
    ratio("tournament_move_ms", ["500_watchers", "plain_rooms"], 2.0),
    ceiling("ms_until_a_tap_shows", 100.0),
    ceiling("ms_per_frame_of_a_relay", 20.0),
    ratio("ms_to_5000_watchers", ["siembra", "relay"], 1.25),
    ratio("archive_move_ms", ARCHIVES, 1.5),
    ratio("archive_room_load_ms", ARCHIVES, 1.5),
    ratio("archive_start_up_ms", ARCHIVES, 1.5),
    ratio("mib_after_rooms_have_gone", ARCHIVES, 1.25),
    ratio("long_match_move_ms", ["turn_2000", "turn_20"], 1.2),
    ratio("people_move_ms", ["50_hard_games", "quiet"], 2.0),
    ratio("move_ms_beside_readers", ["20_readers", "quiet"], 3.0),
    ceiling("mib_for_100_unread_answers", 50.0),
    ceiling("mib_for_300_uploads", 50.0),
    in_every_case("times_slower_beside", 3.0),
    in_every_case("mib_for_one_address", 50.0),
    in_every_case("kib_per_wall_socket", 32.0),
    ratio("cpu_ms_for_the_dearest_record", ["512_kib", "128_kib"], 5.0),
    ceiling("first_view_round_trips", 6.0),
    ceiling("first_view_requests", 10.0),
    ceiling("first_view_kb", 75.0),
    in_every_case("ms_until_seeds_move", 50.0),
    in_every_case("ms_until_seeds_move_on_a_slow_phone", 100.0),
    in_every_case("round_trips_before_a_returning_visitor_plays", 0.0),
    Target {
        case: "brotli",
        ..ceiling("kb_of_the_engine", 350.0)
    },
    in_every_case("times_as_long_in_a_browser", 1.5),
];

/// The samples of each case of each figure.
#[derive(Default)]
pub struct Report(BTreeMap<&'static str, BTreeMap<&'static str, Vec<f64>>>);

fn median(samples: &[f64]) -> f64 {
    samples[samples.len() / 2]
}

impl Report {
    pub fn add(&mut self, figure: &'static str, case: &'static str, sample: f64) {
        eprintln!("  {figure} {case} {sample:.3}");
        let samples = self.0.entry(figure).or_default().entry(case).or_default();
        samples.push(sample);
        samples.sort_by(f64::total_cmp);
    }

    /// Each target that was measured, and what was reached.
    fn reached(&self) -> impl Iterator<Item = (&Target, f64)> {
        TARGETS.iter().filter_map(|target| {
            let cases = self.0.get(target.figure)?;
            let of = |case| match case {
                WORST => cases.values().map(|it| median(it)).max_by(f64::total_cmp),
                _ => Some(median(cases.get(case)?)),
            };
            Some((
                target,
                of(target.case)? / target.base.map_or(Some(1.0), of)?,
            ))
        })
    }

    pub fn to_json(&self) -> Value {
        let round = |value: f64| (value * 1e3).round() / 1e3;
        let mut all = json!({});
        for (figure, cases) in &self.0 {
            for (case, samples) in cases {
                all[figure][case] = round(median(samples)).into();
            }
        }
        let targets = self.reached().map(|(target, reached)| {
            let Target { figure, case, base, limit } = target;
            let (met, reached) = (reached <= *limit, round(reached));
            json!({"figure": figure, "case": case, "base": base, "limit": limit, "reached": reached, "met": met})
        });
        all["targets"] = targets.collect();
        all
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (figure, cases) in &self.0 {
            writeln!(f, "{figure}")?;
            for (case, samples) in cases {
                let (least, most) = (samples[0], samples[samples.len() - 1]);
                writeln!(
                    f,
                    "  {case:24}{:10.3}  ({least:.3} to {most:.3})",
                    median(samples)
                )?;
            }
        }
        for (
            Target {
                figure,
                case,
                base,
                limit,
            },
            reached,
        ) in self.reached()
        {
            let verdict = if reached <= *limit { "met" } else { "MISSED" };
            let base = base.map(|base| format!(" / {base}")).unwrap_or_default();
            writeln!(
                f,
                "{verdict:7}{figure}, {case}{base}: {reached:.2}, at most {limit}"
            )?;
        }
        Ok(())
    }
}
