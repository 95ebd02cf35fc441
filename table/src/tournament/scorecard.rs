//! Each player's games, and which of them count.

use siembra_core::Side;

use super::{Format, Game, GameOutcome, Player, PlayerId, Tournament, index};
use crate::room::Status;

/// One game as one of its players sees it.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub round: u16,
    /// The game's number in the round. `None` for a result that was awarded with no pairing.
    number: Option<u16>,
    pub side: Side,
    pub opponent: Option<PlayerId>,
    /// `None` while it is being played.
    pub outcome: Option<GameOutcome>,
    pub(super) seeds: u8,
    /// Whether it is in the standings.
    pub counts: bool,
}

impl Line {
    /// Its points, in halves.
    pub fn halves(&self) -> u32 {
        (self.outcome.filter(|_| self.counts)).map_or(0, |outcome| outcome.halves(self.side))
    }

    pub(super) fn counts_as_played(&self) -> bool {
        self.outcome.is_some_and(GameOutcome::counts_as_played)
    }

    fn is_bye(&self) -> bool {
        self.outcome == Some(GameOutcome::Bye)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scorecard {
    /// In the order of the rounds.
    pub lines: Vec<Line>,
    /// Whether its player left an all-play-all so early that none of their games count.
    pub(crate) is_annulled: bool,
}

impl Scorecard {
    pub fn in_round(&self, round: u16) -> &[Line] {
        let up_to = |round| self.lines.partition_point(|line| line.round < round);
        &self.lines[up_to(round)..up_to(round + 1)]
    }

    pub(super) fn has_met(&self, player: PlayerId) -> bool {
        self.lines.iter().any(|line| line.opponent == Some(player))
    }

    pub fn halves(&self) -> u32 {
        self.lines.iter().map(Line::halves).sum()
    }

    fn insert(&mut self, line: Line) {
        let at = self.lines.partition_point(|it| it.round <= line.round);
        self.lines.insert(at, line);
    }
}

/// Every player's, in the order of their numbers.
pub struct Scorecards {
    pub(super) cards: Vec<Scorecard>,
    /// Whether sitting out for want of an opponent counts as a win.
    pub(crate) do_byes_score: bool,
}

impl Scorecards {
    pub fn of(&self, player: PlayerId) -> &Scorecard {
        &self.cards[index(player)]
    }

    /// Those of `others` who forfeit to `player`. Of two leavers, it is the one who left first.
    fn unmet_leavers(&self, player: &Player, others: &[&Player]) -> Vec<PlayerId> {
        let last_round = |it: &Player| self.of(it.id).lines.last().map(|line| line.round);
        let forfeits = |other: &&&Player| {
            let left_first = !player.has_withdrawn || last_round(other) < last_round(player);
            other.has_withdrawn && left_first && !self.of(player.id).has_met(other.id)
        };
        others.iter().filter(forfeits).map(|it| it.id).collect()
    }

    /// A game, or a bye, as it is on south's card.
    pub(crate) fn line_of(&self, round: u16, game: &Game) -> Option<&Line> {
        let mut lines = self.of(game.south).in_round(round).iter();
        lines.find(|line| line.number == Some(game.number))
    }
}

impl Tournament {
    /// Every game as it was paired, and all of them counting.
    pub(super) fn games_by_player(&self) -> Scorecards {
        let mut cards = vec![Scorecard::default(); self.players.len()];
        for (round, games) in (1..).zip(&self.rounds) {
            for game in games {
                let seats = [
                    (Side::South, Some(game.south), game.north),
                    (Side::North, game.north, Some(game.south)),
                ];
                for (side, player, opponent) in seats {
                    let Some(card) = player.and_then(|it| cards.get_mut(index(it))) else {
                        continue;
                    };
                    card.lines.push(Line {
                        round,
                        number: Some(game.number),
                        side,
                        opponent,
                        outcome: game.outcome(),
                        seeds: game.seeds()[side],
                        counts: true,
                    });
                }
            }
        }
        let do_byes_score = true;
        Scorecards {
            cards,
            do_byes_score,
        }
    }

    pub fn scorecards(&self) -> Scorecards {
        let mut cards = self.games_by_player();
        if self.schedule().0 == Format::RoundRobin {
            self.annul_early_leavers(&mut cards);
            self.settle_byes(&mut cards);
        }
        cards
    }

    fn first_field(&self) -> usize {
        self.players
            .iter()
            .filter(|it| it.first_round == Some(1))
            .count()
    }

    /// By FIDE's rule, the games of whoever leaves with under half of theirs completed count for nobody.
    fn annul_early_leavers(&self, Scorecards { cards, .. }: &mut Scorecards) {
        let staying = self
            .players
            .iter()
            .filter(|it| it.was_paired() && !it.has_withdrawn)
            .count();
        let (_, rounds) = self.schedule();
        let opponents = staying.max(self.first_field().saturating_sub(1));
        let games = opponents.min(rounds.into()) * self.games_a_pair();
        for (player, card) in self.players.iter().zip(&mut *cards) {
            let is_completed =
                |line: &&Line| line.counts_as_played() || !line.is_bye() && line.halves() > 0;
            let completed = card.lines.iter().filter(is_completed).count();
            card.is_annulled = player.has_withdrawn && 2 * completed < games;
        }
        let annulled: Vec<_> = cards.iter().map(|card| card.is_annulled).collect();
        let is_annulled = |player| annulled.get(index(player)) == Some(&true);
        for card in cards {
            for line in &mut card.lines {
                line.counts = !card.is_annulled && !line.opponent.is_some_and(is_annulled);
            }
        }
    }

    /// Where all play all, players sit out unevenly once someone has joined or left. So a bye
    /// scores only in place of something that everyone is owed: the one bye of an odd field, or a
    /// game against a leaver whose games count, which is then a forfeit.
    fn settle_byes(&self, cards: &mut Scorecards) {
        let counted = self
            .players
            .iter()
            .filter(|it| it.was_paired() && !cards.of(it.id).is_annulled);
        let counted: Vec<_> = counted.collect();
        // A latecomer fills the place of the byes.
        let has_played = |player: &Player| {
            let mut lines = cards.of(player.id).lines.iter();
            lines.any(|line| line.counts && line.counts_as_played())
        };
        let is_late = |player: &Player| player.first_round != Some(1);
        cards.do_byes_score = !counted.iter().any(|it| is_late(it) && has_played(it));
        let has_a_bye = cards.do_byes_score && self.first_field() % 2 == 1;

        let is_complete = self.status() == Status::Finished
            && counted.iter().filter(|it| !it.has_withdrawn).all(|one| {
                let mut others = counted
                    .iter()
                    .filter(|it| !it.has_withdrawn && it.id != one.id);
                others.all(|other| cards.of(one.id).has_met(other.id))
            });
        let mut forfeits = Vec::new();
        for player in &counted {
            let leavers = cards.unmet_leavers(player, &counted).into_iter().map(Some);
            let card = &mut cards.cards[index(player.id)];
            let owed = (has_a_bye && !is_late(player))
                .then_some(None)
                .into_iter()
                .chain(leavers);
            let owed: Vec<_> = owed.collect();
            if is_complete && !player.has_withdrawn {
                self.add_byes_up_to(card, owed.len());
            }
            let owed = owed
                .iter()
                .flat_map(|&it| std::iter::repeat_n(it, self.games_a_pair()));
            let byes = card.lines.iter_mut().filter(|line| line.is_bye());
            for (line, owed) in byes.zip(owed.map(Some).chain(std::iter::repeat(None))) {
                line.counts = owed.is_some();
                if let Some(Some(leaver)) = owed {
                    let winner = line.side;
                    (line.opponent, line.outcome) =
                        (Some(leaver), Some(GameOutcome::Forfeited { winner }));
                    forfeits.push((leaver, player.id, *line));
                }
            }
        }
        for (leaver, winner, line) in forfeits {
            cards.cards[index(leaver)].insert(Line {
                number: None,
                side: line.side.other(),
                opponent: Some(winner),
                ..line
            });
        }
    }

    /// Whoever was paired in a round that they would have sat out, against someone whose games no
    /// longer count, must not lose their bye by it.
    fn add_byes_up_to(&self, card: &mut Scorecard, owed: usize) {
        let had = card.lines.iter().filter(|line| line.is_bye()).count() / self.games_a_pair();
        let is_free = |&round: &u16| !card.in_round(round).iter().any(|line| line.counts);
        let free = (1..=self.round())
            .filter(is_free)
            .chain(std::iter::repeat(self.round()));
        for round in free.take(owed.saturating_sub(had)).collect::<Vec<_>>() {
            for _ in 0..self.games_a_pair() {
                card.insert(Line {
                    round,
                    number: None,
                    side: Side::South,
                    opponent: None,
                    outcome: Some(GameOutcome::Bye),
                    seeds: 0,
                    counts: true,
                });
            }
        }
    }
}
