//! `siembra solve`: the result of a game under perfect play.

use std::io::Write;
use std::num::NonZeroUsize;
use std::thread::available_parallelism;
use std::time::Instant;

use anyhow::{Context, ensure};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use serde_json::{Map, json};
use siembra_core::{Board, Engine, Position, Row, Rules, Side, Sides};

/// Nodes between two updates of the progress line.
const REDRAW: u64 = 1 << 18;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The game, such as kalah
    game: String,

    /// Seeds in each pit at the start, from 1 [default: the game's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    seeds: Option<u8>,

    /// Bank a last seed in an empty pit even when the facing pit is empty
    #[arg(long)]
    empty_capture: bool,

    /// The game's options, written as in the API
    #[arg(long, value_name = "JSON", default_value = "{}")]
    options: String,

    /// Solve this board, written as in the API, instead of the start
    #[arg(long, value_name = "JSON", conflicts_with = "seeds")]
    position: Option<String>,

    /// The most memory for the search's tables
    #[arg(long, value_name = "MIB", default_value_t = 480)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    memory: u32,

    /// Threads to search on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn position(&self) -> anyhow::Result<Position> {
        let mut options: Map<_, _> =
            serde_json::from_str(&self.options).context("--options is not an object")?;
        if self.empty_capture {
            options.insert("empty_capture".to_owned(), true.into());
        }
        let rules = Rules::new(&self.game, &options)?;
        if let Some(text) = &self.position {
            let board = serde_json::from_str(text).context("--position is not a board")?;
            return rules.set_up(board).context("cannot solve --position");
        }
        let Some(seeds) = self.seeds else {
            return Ok(rules.start(Side::South));
        };
        // Set up by hand, as the game's own option allows only what is worth playing.
        let row = vec![seeds; rules.game().pits.into()];
        let row = Row::try_from(row).map_err(anyhow::Error::msg)?;
        let board = Board::new(Sides::from_fn(|_| row), Side::South);
        rules.set_up(board).context("--seeds is too large")
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let position = args.position()?;
    let memory = usize::try_from(u64::from(args.memory) << 20).context("--memory is too large")?;

    // It draws on standard error, and only if that is a terminal.
    let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {msg}")?;
    let spinner = ProgressBar::new_spinner().with_style(style);
    let started = Instant::now();
    let mut drawn = 0;
    let threads = args
        .threads
        .and_then(|threads| NonZeroUsize::new(threads.into()));
    let threads = threads
        .or(available_parallelism().ok())
        .unwrap_or(NonZeroUsize::MIN);
    let score = Engine::new(memory)
        .with_threads(threads)
        .solve(&position, |progress| {
            if progress.nodes >= drawn + REDRAW {
                drawn = progress.nodes;
                let all = HumanCount(drawn * threads.get() as u64);
                spinner.set_message(format!("about {all} positions searched"));
                spinner.tick();
            }
            false
        });
    spinner.finish_and_clear();
    let seconds = started.elapsed().as_secs_f64();

    let score = score.context("the game is over")?;
    ensure!(score.proven, "this game can last too long to be solved");
    let (margin, action) = (score.margin, score.action);
    let answer = if args.json {
        json!({"margin": margin, "best": action.pit(), "seconds": seconds}).to_string()
    } else {
        format!(
            "With perfect play the side to move ends on {margin:+}. \
             Best: {action}, counting from 0. Solved in {seconds:.1} s."
        )
    };
    writeln!(std::io::stdout(), "{answer}").context("cannot print the answer")
}
