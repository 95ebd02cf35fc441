//! The computer: one search for every game, the ladder of weaker players, and the grading of moves.
//! `docs/engine.md` describes it.

mod endgame;
mod forced;
mod foresight;
pub(crate) mod grade;
pub(crate) mod ladder;
pub(crate) mod level;
mod memory;
pub(crate) mod network;
pub(crate) mod node;
pub(crate) mod plain;
mod root;
mod searcher;
mod table;
mod underway;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

use self::endgame::Endgame;
pub(crate) use self::forced::Forced;
use self::memory::Pages;
use self::searcher::Searcher;
use self::table::Table;
use self::underway::Underway;
use crate::engine::node::{Edges, Node, Visitor};
use crate::games::with_game;
use crate::rules::game::Game;
use crate::{Action, Position, Rules, Side};

/// An analysis no deeper than this goes without the endgame table, and so sees only that far.
const SHALLOW: u8 = 16;

/// The depth of a search that takes no time to speak of.
const GLANCE: u8 = 4;

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Positions visited.
    pub nodes: u64,
    /// The last depth that was completed.
    pub depth: u8,
}

/// What an action is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// The action.
    pub action: Action,
    /// The mover's lead, stores included, at the end of the game, or of the present round in a
    /// game with rounds.
    pub margin: i16,
    /// Whether the margin is that of perfect play, rather than an estimate.
    pub proven: bool,
}

/// What every action in a position is worth.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// How many actions ahead the search looked.
    pub depth: u8,
    /// Positions visited.
    pub nodes: u64,
    /// Every legal action, best first. It is empty if the game is over.
    pub scores: Vec<Score>,
}

/// Searches positions of any game, within a bound on memory.
///
/// It has no clock. Each search calls `stop` every few hundred nodes, once depth 1 is complete,
/// and ends when that returns `true`. Only proven endgames carry over to the next search.
///
/// ```
/// use siembra_core::{Engine, Rules, Side};
///
/// let start = Rules::new("kalah", &serde_json::Map::new())?.start(Side::South);
/// let analysis = Engine::new(1 << 20).analyse(&start, 30, |progress| progress.nodes > 10_000);
/// assert_eq!(analysis.scores.len(), 6);
/// # Ok::<(), siembra_core::RulesError>(())
/// ```
#[derive(Debug)]
pub struct Engine {
    memory_bytes: usize,
    threads: NonZeroUsize,
    /// The endgame table, and the rules under which it holds.
    endgame: Option<(Rules, Pages)>,
}

impl Engine {
    /// An engine whose tables never exceed `memory_bytes`. It takes none of them until used.
    pub fn new(memory_bytes: usize) -> Self {
        Self {
            memory_bytes,
            threads: NonZeroUsize::MIN,
            endgame: None,
        }
    }

    /// Lets [`Engine::solve`] use this many threads. Its `stop` then hears only of one's nodes.
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Scores every action, ever deeper, until `max_depth`, until all is proven, or until `stop`.
    /// Up to a `max_depth` of 16, the answer owes nothing to earlier searches.
    pub fn analyse(
        &mut self,
        position: &Position,
        max_depth: u8,
        mut stop: impl FnMut(&Progress) -> bool,
    ) -> Analysis {
        self.run(position, Goal::Analyse { max_depth }, &mut stop)
    }

    /// The best action that a search until `stop` can find. `seed` chooses among
    /// equals. Unless it has proved which is best, it takes the quickest win that it can force, and
    /// keeps clear of a forced loss. It is `None` only if the game is over.
    pub fn best(
        &mut self,
        position: &Position,
        seed: u64,
        mut stop: impl FnMut(&Progress) -> bool,
    ) -> Option<Action> {
        if let [only] = position.actions()[..] {
            return Some(only);
        }
        let found = self.run(position, Goal::Play { seed }, &mut stop);
        let found = *found.scores.first()?;
        let win = position.win_at_once();
        if let Some((win, _)) = win.filter(|&(_, margin)| margin >= found.margin) {
            return Some(win);
        }
        if found.proven {
            return Some(found.action);
        }
        let surest = Forced::best_actions(position);
        if surest.contains(&found.action) {
            return Some(found.action);
        }
        let glance = self.analyse(position, GLANCE, |_| false).scores.into_iter();
        let glance = glance.filter(|score| surest.contains(&score.action));
        glance.max_by_key(|score| score.margin).map(|it| it.action)
    }

    /// A best action and its margin under perfect play. If `stop` comes first, the
    /// score is not `proven`. It is `None` only if the game is over.
    pub fn solve(
        &mut self,
        position: &Position,
        mut stop: impl FnMut(&Progress) -> bool,
    ) -> Option<Score> {
        self.run(position, Goal::Solve, &mut stop).scores.pop()
    }

    fn run(
        &mut self,
        position: &Position,
        goal: Goal,
        stop: &mut dyn FnMut(&Progress) -> bool,
    ) -> Analysis {
        let Some(mover) = position.board().turn else {
            return Analysis::default();
        };
        let half = self.memory_bytes / 2;
        let helpers = usize::from(matches!(goal, Goal::Solve)) * (self.threads.get() - 1);
        let (table_bytes, endgame): (_, &[_]) = match goal {
            Goal::Analyse { max_depth } if max_depth <= SHALLOW => {
                (half.min(1024 << max_depth), &[])
            }
            _ if with_game!(&position.0, game => game.search(mover, HasEndgame)) => {
                (half, self.endgame(position.rules()))
            }
            _ => (half, &[]),
        };
        let mut pages = Pages::new(table_bytes);
        let places = 0..helpers.min(1) * underway::PLACES;
        let underway: Vec<_> = places.map(|_| AtomicUsize::new(0)).collect();
        let search = Search {
            position,
            mover,
            goal,
            table: pages.shared(),
            endgame: Endgame(endgame),
            underway: Underway(&underway),
        };
        let is_done = AtomicBool::new(false);
        thread::scope(|scope| {
            for _ in 0..helpers {
                let help = || search.run(&mut |_| is_done.load(Relaxed));
                // A thread that the system refuses only leaves more to the others.
                thread::Builder::new().spawn_scoped(scope, help).ok();
            }
            let analysis = search.run(stop);
            is_done.store(true, Relaxed);
            analysis
        })
    }

    fn endgame(&mut self, rules: Rules) -> &[AtomicU8] {
        self.endgame.take_if(|(held, _)| *held != rules);
        let fresh = || (rules, Pages::new(self.memory_bytes / 2));
        self.endgame.get_or_insert_with(fresh).1.shared()
    }
}

#[derive(Clone, Copy)]
enum Goal {
    Analyse { max_depth: u8 },
    Play { seed: u64 },
    Solve,
}

struct HasEndgame;

impl Visitor for HasEndgame {
    type Output = bool;

    fn visit<N: Node>(self, _: &N) -> bool {
        N::HAS_ENDGAME
    }
}

/// What the threads of one search share.
#[derive(Clone, Copy)]
struct Search<'a> {
    position: &'a Position,
    mover: Side,
    goal: Goal,
    table: &'a [AtomicU64],
    endgame: Endgame<'a>,
    underway: Underway<'a>,
}

impl Search<'_> {
    fn run(self, stop: &mut dyn FnMut(&Progress) -> bool) -> Analysis {
        let job = Job { search: self, stop };
        with_game!(&self.position.0, game => game.search(self.mover, job))
    }
}

/// One thread's search, which waits for the game to choose its type of node.
struct Job<'a> {
    search: Search<'a>,
    stop: &'a mut dyn FnMut(&Progress) -> bool,
}

impl Visitor for Job<'_> {
    type Output = Analysis;

    fn visit<N: Node>(self, root: &N) -> Analysis {
        let Self { search, stop } = self;
        let lead = search.position.board().lead(search.mover);
        let mut searcher = Searcher::<N> {
            table: Table::new(search.table),
            endgame: search.endgame,
            underway: search.underway,
            progress: Progress::default(),
            stop,
        };

        let mut edges = Edges::new();
        root.expand(&mut edges);
        if edges.is_empty() {
            return Analysis::default();
        }
        let scores = match search.goal {
            Goal::Analyse { max_depth } => searcher.score_all(&edges, lead, max_depth),
            Goal::Play { seed } => {
                fastrand::Rng::with_seed(seed).shuffle(&mut edges);
                vec![searcher.find_best(&edges, lead, 1..=u8::MAX)]
            }
            Goal::Solve => {
                // Shallow passes find a first guess and an order for the actions near the root.
                let depths = (1..=21).step_by(2).chain([u8::MAX]);
                vec![searcher.find_best(&edges, lead, depths)]
            }
        };
        let Progress { nodes, depth } = searcher.progress;
        Analysis {
            depth,
            nodes,
            scores,
        }
    }
}
