//! One round: who receives an attack, who is eliminated when, and the placements that follow.

use super::{PlayerId, Series};
use crate::{Engine, Targeting, Time};

/// A player in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub id: PlayerId,
    /// Teammates never attack each other, and share a placement. `None` is a team of one.
    pub team: Option<u8>,
}

impl From<PlayerId> for Entrant {
    fn from(id: PlayerId) -> Self {
        Self { id, team: None }
    }
}

/// Garbage that the driver must apply to `target`'s board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GarbageDelivery {
    pub sender: usize,
    pub target: usize,
    pub rows: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundResult {
    /// One team outlasted all others.
    Won,
    /// The last teams were eliminated at the same board time.
    Draw,
    /// It had no opposing team, was decided during its countdown, or was abandoned.
    NoContest,
}

/// A player's row in the results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub id: PlayerId,
    /// 1 is first, and ties share a placement. `None` for a team that is still in and has not won.
    pub placement: Option<u32>,
    pub is_eliminated: bool,
    pub lines: u32,
    /// Garbage rows generated, after cancellation.
    pub attack: u32,
    /// The part of `attack` that had a target, counted once however many opponents received it.
    pub rows_sent: u32,
    /// Rounds won in the series.
    pub wins: u32,
}

#[derive(Clone, Debug)]
struct Player {
    id: PlayerId,
    /// The index of the first entrant on the same team.
    team: usize,
    board_time: Time,
    is_eliminated: bool,
    lines: u32,
    attack: u32,
    rows_sent: u32,
    last_target: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Round {
    targeting: Targeting,
    players: Vec<Player>,
    pub result: Option<RoundResult>,
}

/// The survival time of a team that is still in.
const ALIVE: Time = Time::MAX;

impl Round {
    pub fn new(targeting: Targeting, entrants: impl IntoIterator<Item = Entrant>) -> Self {
        let entrants: Vec<_> = entrants.into_iter().collect();
        let create_player = |(index, entrant): (usize, &Entrant)| {
            let is_teammate = |other: &Entrant| other.team.is_some() && other.team == entrant.team;
            Player {
                id: entrant.id,
                team: entrants.iter().position(is_teammate).unwrap_or(index),
                board_time: 0,
                is_eliminated: false,
                lines: 0,
                attack: 0,
                rows_sent: 0,
                last_target: index,
            }
        };
        let players = entrants.iter().enumerate().map(create_player).collect();
        Self { targeting, players, result: None }
    }

    pub fn observe_board(&mut self, player: usize, engine: &Engine) -> bool {
        let player = &mut self.players[player];
        if self.result.is_some() || player.is_eliminated {
            return false;
        }
        player.board_time = engine.time();
        player.lines = engine.tally().lines;
        player.is_eliminated = engine.is_over();
        player.is_eliminated
    }

    pub fn route_attack(&mut self, sender: usize, rows: u8) -> Vec<GarbageDelivery> {
        if rows == 0 || self.result.is_some() {
            return Vec::new();
        }
        self.players[sender].attack += u32::from(rows);
        let Player { team, last_target, .. } = self.players[sender];
        let player_count = self.players.len();
        let deliveries: Vec<_> = (1..=player_count)
            .map(|offset| (last_target + offset) % player_count)
            .filter(|&index| self.players[index].team != team && !self.players[index].is_eliminated)
            .take(if self.targeting == Targeting::RoundRobin { 1 } else { player_count })
            .map(|target| GarbageDelivery { sender, target, rows })
            .collect();
        if let Some(last) = deliveries.last() {
            self.players[sender].last_target = last.target;
            self.players[sender].rows_sent += u32::from(rows);
        }
        deliveries
    }

    /// When the last member of `team` was eliminated, or [`ALIVE`].
    fn survival_time(&self, team: usize) -> Time {
        let members = self.players.iter().filter(|player| player.team == team);
        let times =
            members.map(|player| if player.is_eliminated { player.board_time } else { ALIVE });
        times.max().unwrap_or(0)
    }

    /// One survival time for each team.
    fn survival_times(&self) -> impl Iterator<Item = Time> {
        let teams = (0..self.players.len()).filter(|&index| self.players[index].team == index);
        teams.map(|team| self.survival_time(team))
    }

    fn count_teams_surviving_until(&self, time: Time) -> usize {
        self.survival_times().filter(|&survival_time| survival_time >= time).count()
    }

    fn last_elimination_time(&self) -> Option<Time> {
        self.survival_times().filter(|&time| time != ALIVE).max()
    }

    pub fn deciding_time(&self) -> Option<Time> {
        let is_pending = self.result.is_none() && self.count_teams_surviving_until(ALIVE) <= 1;
        self.last_elimination_time().filter(|_| is_pending).map(|time| time + 1)
    }

    pub fn end_if_decided(&mut self) -> bool {
        let Some(deciding_time) = self.deciding_time() else { return false };
        let last_elimination_time = deciding_time - 1;
        let has_outlasted = |player: &Player| player.board_time >= deciding_time;
        // A board's clock stays at 0 until the countdown ends.
        self.result = if last_elimination_time == 0 || self.survival_times().count() < 2 {
            Some(RoundResult::NoContest)
        } else if self.count_teams_surviving_until(ALIVE) == 1 {
            self.players.iter().any(has_outlasted).then_some(RoundResult::Won)
        } else if self.count_teams_surviving_until(last_elimination_time) == 1 {
            Some(RoundResult::Won)
        } else {
            Some(RoundResult::Draw)
        };
        self.result.is_some()
    }

    pub fn abandon(&mut self) {
        self.result.get_or_insert(RoundResult::NoContest);
    }

    fn placement(&self, player: &Player) -> Option<u32> {
        match self.survival_time(player.team) {
            ALIVE => (self.result == Some(RoundResult::Won)).then_some(1),
            time => Some(1 + self.count_teams_surviving_until(time + 1) as u32),
        }
    }

    pub fn winners(&self) -> impl Iterator<Item = PlayerId> {
        let has_won = |player: &&Player| {
            self.result == Some(RoundResult::Won) && self.placement(player) == Some(1)
        };
        self.players.iter().filter(has_won).map(|player| player.id)
    }

    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    pub fn standing(&self, player: usize, series: &Series) -> Standing {
        let player @ &Player { id, is_eliminated, lines, attack, rows_sent, .. } =
            &self.players[player];
        let (placement, wins) = (self.placement(player), series.wins(id));
        Standing { id, placement, is_eliminated, lines, attack, rows_sent, wins }
    }
}
