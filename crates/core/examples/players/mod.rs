//! Simple players that press real buttons at a human pace, for the examples and the tests.

mod dice;
mod fruit;

use windfall_core::random::{Random, Stream};
use windfall_core::{Action, Button, Game, Options, Rotation, Time};

/// A rotation, and then a shift in columns to the right (or left, if negative).
type Move = (Option<Rotation>, i8);

const ROTATIONS: [Option<Rotation>; 4] =
    [None, Some(Rotation::Cw), Some(Rotation::Ccw), Some(Rotation::Half)];

pub struct Player {
    pub game: Game,
    /// Whether it chooses the move with the best evaluation, or a random one.
    pub greedy: bool,
    /// The mean delay between two keys. The delay before a piece is twice that.
    pub key_interval: Time,
    /// Whether it overshoots, rotates only clockwise and soft-drops, as a beginner does.
    pub is_beginner: bool,
    random: Random,
}

impl Player {
    pub fn new(options: Options, seed: u64) -> Self {
        let game = Game::new(options, seed).expect("valid options");
        Self {
            game,
            greedy: true,
            key_interval: 130,
            is_beginner: false,
            random: Random::new(!seed, Stream::Holes),
        }
    }

    /// Plays whole pieces until the game is over or `done`.
    pub fn play_until(&mut self, done: impl Fn(&Game) -> bool) {
        while !self.game.engine().is_over() && !done(&self.game) {
            self.play_piece();
            self.game.take_events();
        }
    }

    fn play_piece(&mut self) {
        self.wait(2 * self.key_interval);
        let engine = self.game.engine();
        let moves = match engine.dice() {
            Some(game) => dice::list_moves(game),
            None => engine.fruit().map(fruit::list_moves).unwrap_or_default(),
        };
        let Some(best) = moves.iter().max_by_key(|(_, evaluation)| evaluation) else { return };
        let &((rotation, dx), _) = if self.greedy { best } else { self.random.pick(&moves) };
        let mut keys = match rotation {
            None => vec![],
            Some(rotation) if self.is_beginner => vec![Button::RotateCw; rotation as usize],
            Some(Rotation::Cw) => vec![Button::RotateCw],
            Some(Rotation::Ccw) => vec![Button::RotateCcw],
            Some(Rotation::Half) => vec![Button::Rotate180],
        };
        let (towards, back) =
            if dx < 0 { (Button::Left, Button::Right) } else { (Button::Right, Button::Left) };
        if self.is_beginner && dx != 0 && self.random.below(3) == 0 {
            keys.extend([back, towards]);
        }
        keys.extend(vec![towards; dx.unsigned_abs().into()]);
        if self.is_beginner && self.random.below(3) == 0 {
            keys.push(Button::SoftDrop);
        }
        keys.push(Button::HardDrop);
        let piece = self.game.engine().tally().pieces;
        for key in keys {
            if self.game.engine().tally().pieces == piece {
                self.game.apply(Action::Press(key), self.game.engine().time());
                self.wait(self.key_interval / 3);
                self.game.apply(Action::Release(key), self.game.engine().time());
                self.wait(self.key_interval * 2 / 3);
            }
        }
    }

    /// Waits from half to one and a half times `mean_delay`.
    fn wait(&mut self, mean_delay: Time) {
        self.game.advance(
            self.game.engine().time() + mean_delay / 2 + self.random.below(mean_delay + 1),
        );
    }
}

/// The columns that a piece can slide by, given where it `fits`.
fn list_shifts(fits: impl Fn(i8) -> bool) -> Vec<i8> {
    let right = (0..10).take_while(|&dx| fits(dx));
    right.chain((-9..0).rev().take_while(|&dx| fits(dx))).collect()
}
