//! One side of a training game. It searches to depth 1, which makes samples cheap.

use std::collections::VecDeque;
use windfall_bot::evaluation::{
    Child, LOSS, Meter, Network, Position, ROW, Value, discount, encode_position, encode_queue,
};
use windfall_bot::{FLOOR, MoveRules, Objective, Well};
use windfall_core::fruit::{Chains, Piece, Queue};
use windfall_core::grid::{WELL_HEIGHT, WIDTH};
use windfall_core::random::Random;
use windfall_core::{AttackTable, PREVIEWS};

/// One move in this many is chosen with noise, so that training covers poor positions too.
const EXPLORATION_PERIOD: u32 = 25;

pub struct Player {
    position: Position,
    sees_meter: bool,
    queue: Queue,
    /// The last pieces dealt, then the previews.
    pieces: [Piece; 2 * PREVIEWS + 1],
    /// The hole of each row on the meter.
    holes: VecDeque<u8>,
    /// The position after the last move, as the network saw it.
    pub last_inputs: Vec<u32>,
}

/// The training target for the position after the previous move, and the new move's attack.
pub struct Step {
    pub value: Value,
    /// `None` when the game is lost.
    pub attack: Option<u8>,
}

impl Player {
    pub fn new(table: AttackTable, sees_meter: bool, random: &mut Random) -> Self {
        let mut queue = Queue::new(Vec::new(), random.below(u32::MAX).into());
        let hold_piece = queue.deal();
        let (meter, objective) = (Some(Meter::default()), Objective::Attack(table));
        let (well, chains) = (Well::default(), Chains::default());
        Self {
            position: Position { well, solid_rows: 0, hold_piece, chains, meter, objective },
            sees_meter,
            queue,
            pieces: [hold_piece; _],
            holes: VecDeque::new(),
            last_inputs: Vec::new(),
        }
    }

    fn is_classic(&self) -> bool {
        self.position.objective == Objective::Attack(AttackTable::Classic)
    }

    pub fn receive(&mut self, rows: u8, random: &mut Random) {
        let is_classic = self.is_classic();
        let position = &mut self.position;
        let mut hole = || random.below(WIDTH as u32) as u8;
        if !is_classic && let Some(meter) = &mut position.meter {
            let column = hole();
            self.holes.extend((0..rows).map(|_| column));
            let row_count = if hole() < 3 { &mut meter.ready } else { &mut meter.waiting };
            *row_count += rows;
        } else {
            for _ in 0..rows {
                position.well.insert_garbage_row(hole());
                position.solid_rows = position.solid_rows >> 1 | FLOOR;
            }
        }
    }

    pub fn step(&mut self, network: Network, random: &mut Random, moves: &mut Vec<Child>) -> Step {
        let top_out = Step { value: LOSS, attack: None };
        if self.position.is_spawn_blocked()
            || self.is_classic() && self.position.well.height() > WELL_HEIGHT
        {
            return top_out;
        }
        let dealt = self.queue.deal();
        self.pieces.rotate_left(1);
        self.pieces[PREVIEWS] = dealt;
        self.pieces[PREVIEWS + 1..].copy_from_slice(self.queue.previews());
        // The deeper a search is, the fewer previews it has left.
        let (window, dealt_count) =
            (&self.pieces[..=PREVIEWS + random.below(6) as usize], PREVIEWS + 1);
        let accumulator = network.accumulate_queue(window, dealt_count);

        let meter = self.position.meter.filter(|_| self.sees_meter);
        Position { meter, ..self.position }.expand(dealt, MoveRules::QUARTER_TURNS, moves);
        let is_exploring = random.below(EXPLORATION_PERIOD) == 0;
        let (mut best_value, mut chosen) = (LOSS, None);
        for child in moves.iter().filter(|child| !child.is_top_out) {
            let value = network.evaluate(&child.position, &accumulator);
            let value = child.reward + discount(value);
            best_value = best_value.max(value);
            let priority =
                value + if is_exploring { random.below(5 * ROW as u32) as Value } else { 0 };
            if chosen.is_none_or(|(best, _)| priority > best) {
                chosen = Some((priority, child));
            }
        }
        let Some((_, child)) = chosen else { return top_out };
        self.last_inputs.clear();
        self.last_inputs.extend(encode_position(&child.position));
        self.last_inputs.extend(encode_queue(window, dealt_count));

        self.position = self.position.play(dealt, child.placement).position;
        let attack = (child.reward / ROW) as u8;
        let cancelled = attack.min(self.holes.len() as u8);
        self.holes.drain(..usize::from(cancelled));
        if let Some(meter) = &mut self.position.meter {
            for hole in self.holes.drain(..usize::from(std::mem::take(&mut meter.inserted))) {
                self.position.well.insert_garbage_row(hole);
            }
        }
        Step { value: best_value, attack: Some(attack - cancelled) }
    }
}
