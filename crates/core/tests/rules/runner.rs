//! Plays a script on an ASCII board, and checks seeded properties.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::cell::RefCell;
use std::collections::BTreeSet;
use windfall_core::fruit::{Lock, Piece};
use windfall_core::grid::Point;
use windfall_core::*;

/// Runs `test` on `cases` seeded values. It returns the kind of each case, and every one of
/// `kinds` must occur, which checks the coverage of the generator.
pub fn check_kinds<S: Strategy>(
    cases: u32,
    values: S,
    kinds: &[&str],
    test: impl Fn(S::Value) -> String,
) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let seen = RefCell::new(BTreeSet::new());
    let result = runner.run(&values, |value| {
        let kind = test(value);
        seen.borrow_mut().insert(kind);
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
    for kind in kinds {
        assert!(seen.borrow().contains(*kind), "no case was {kind:?}, only {:?}", seen.borrow());
    }
}

pub fn check<S: Strategy>(values: S, test: impl Fn(S::Value)) {
    check_kinds(200, values, &[], |value| {
        test(value);
        String::new()
    });
}

/// Rows are separated by space. In Dice a digit stands for that face of a d6.
pub fn rows(mode: Mode, board: &str) -> Vec<String> {
    let die = |cell: char| if cell.is_ascii_digit() { format!("{cell}/6") } else { cell.into() };
    let row = |row: &str| match mode {
        Mode::Dice => row.chars().map(die).collect::<Vec<_>>().join(" "),
        _ => row.into(),
    };
    board.split_whitespace().map(row).collect()
}

pub fn setup(mode: Mode, board: &str, queue: &str) -> Options {
    let position =
        Position { board: rows(mode, board), queue: queue.into(), ..Position::default() };
    let date = (mode == Mode::Daily).then(|| "2027-01-02".into());
    Options { mode, date, position: Some(position), ..Options::default() }
}

pub fn with_active(mut options: Options, piece: Piece, rotation: u8, x: i8, y: i8) -> Options {
    options.position.get_or_insert_default().active =
        Some(ActiveSetup::Fruit { piece, rotation, x, y });
    options
}

pub fn sorted(cells: &[Point]) -> Vec<(i8, i8)> {
    let cells: BTreeSet<_> = cells.iter().map(|&Point(x, y)| (x, y)).collect();
    cells.into_iter().collect()
}

/// The letter of a written board at `(x, y)`; walls and floor read as `#`.
pub fn letter(board: &[String], x: i8, y: i8) -> u8 {
    match board.iter().rev().nth(y as usize) {
        _ if !(0..10).contains(&x) || y < 0 => b'#',
        Some(row) => row.as_bytes()[x as usize],
        None => b'.',
    }
}

#[derive(Clone, Debug)]
pub struct GameRunner(pub Game);

impl GameRunner {
    pub fn new(mode: Mode, board: &str, queue: &str) -> Self {
        Self::of(setup(mode, board, queue))
    }

    pub fn of(options: Options) -> Self {
        Self(Game::new(options, 7).unwrap())
    }

    /// Words are `< > v cw ccw half hold drop` to tap, with `+` or `-` in front to press or
    /// release; `@4` to steer; `!2` for garbage rows; and a number to wait that many milliseconds.
    pub fn play(&mut self, script: &str) -> &mut Self {
        let button = |word| {
            let words = ["<", ">", "v", "drop", "cw", "ccw", "half", "hold"];
            Button::ALL[words.iter().position(|&known| known == word).expect(word)]
        };
        for word in script.split_whitespace() {
            let now = self.0.engine().time();
            match (word.parse::<Time>(), word.split_at(1)) {
                (Ok(wait), _) => self.0.advance(now + wait),
                (_, ("+", rest)) => _ = self.0.apply(Action::Press(button(rest)), now),
                (_, ("-", rest)) => _ = self.0.apply(Action::Release(button(rest)), now),
                (_, ("@", rest)) => _ = self.0.apply(Action::Steer(rest.parse().unwrap()), now),
                (_, ("!", rest)) => _ = self.0.apply(Action::Garbage(rest.parse().unwrap()), now),
                _ => _ = self.0.apply(Action::Tap(button(word)), now),
            }
        }
        self
    }

    pub fn state(&self) -> State {
        self.0.engine().state()
    }

    pub fn cells(&self) -> Vec<(i8, i8)> {
        sorted(self.state().active.expect("a piece in play").cells())
    }

    pub fn ghost(&self) -> Vec<(i8, i8)> {
        sorted(&self.state().ghost.expect("a ghost"))
    }

    /// The piece in play and its rotation.
    pub fn piece(&self) -> (Piece, u8) {
        match self.state().active {
            Some(ActiveState::Fruit { piece, rotation, .. }) => (piece, rotation),
            other => panic!("no fruit in play: {other:?}"),
        }
    }

    pub fn locks(&mut self) -> Vec<Lock> {
        let lock = |event| if let Event::Lock(lock) = event { Some(lock) } else { None };
        self.0.take_events().into_iter().filter_map(lock).collect()
    }

    /// The one lock since the last call.
    #[track_caller]
    pub fn lock(&mut self) -> Lock {
        let [lock] = self.locks().try_into().expect("exactly one lock");
        lock
    }

    #[track_caller]
    pub fn expect_board(&self, board: &str) {
        let mode = self.0.recording().options.mode;
        let mut expected = rows(mode, board);
        while expected.len() < 20 {
            expected.insert(0, rows(mode, "..........").remove(0));
        }
        assert_eq!(self.state().board, expected);
    }
}

pub fn any_of<T: Named + std::fmt::Debug>() -> impl Strategy<Value = T> {
    prop::sample::select(T::ALL)
}

/// Up to `max_count` of `words`, as a script.
pub fn script(words: &'static str, max_count: usize) -> impl Strategy<Value = String> {
    let word = prop::sample::select(words.split(' ').collect::<Vec<_>>());
    prop::collection::vec(word, 0..=max_count).prop_map(|words| words.join(" "))
}

/// A ragged Marathon board with a piece placed anywhere in it, under overhangs too.
pub fn any_ragged_position(
    piece: impl Strategy<Value = Piece>,
    highest: i8,
) -> impl Strategy<Value = Options> {
    let noise = prop::collection::vec(0..100u8, 100);
    (piece, 0..4u8, 0..10i8, 0..=highest, 20..70u8, noise, any::<u32>()).prop_map(
        |(piece, rotation, x, y, density, noise, seed)| {
            let cells = |x| fruit::Placed::with_corner(piece, rotation, Point(x, y)).cells();
            let x = (0..=x).rev().find(|&x| cells(x).iter().all(|at| at.0 < 10)).unwrap();
            let mut board = String::new();
            for at in (0..100).map(|index| Point(index % 10, 9 - index / 10)) {
                let filled =
                    noise[(at.1 * 10 + at.0) as usize] < density && !cells(x).contains(&at);
                board += if filled { "#" } else { "." };
                board += if at.0 == 9 { " " } else { "" };
            }
            let options = setup(Mode::Marathon, &board.replace("##########", "#########."), "");
            with_active(Options { seed: Some(seed.to_string()), ..options }, piece, rotation, x, y)
        },
    )
}

/// A Dice game whose falling dice are drawn like the board, with their last row at `y`.
pub fn dice_setup(difficulty: dice::Difficulty, falling: &str, y: i8, board: &str) -> Options {
    let mut dice = Vec::new();
    for (row, y) in rows(Mode::Dice, falling).iter().rev().zip(y..) {
        let drawn = row.split(' ').zip(0..).filter(|&(die, _)| die != ".");
        dice.extend(drawn.map(|(die, x)| DieSetup { x, y, die: die.into() }));
    }
    let mut options = Options { difficulty, ..setup(Mode::Dice, board, "") };
    options.position.as_mut().unwrap().active = Some(ActiveSetup::Dice { dice });
    options
}

impl GameRunner {
    pub fn left(&self) -> i8 {
        self.cells()[0].0
    }

    pub fn bottom(&self) -> i8 {
        self.cells().iter().map(|at| at.1).min().unwrap()
    }

    pub fn pieces(&self) -> u32 {
        self.0.engine().tally().pieces
    }

    /// Runs the timers up to the next lock of a whole piece, and gives its time.
    pub fn lock_time(&mut self) -> Time {
        let pieces = self.pieces();
        while self.pieces() == pieces {
            self.0.advance(self.0.engine().next_event_time().expect("a running game"));
        }
        self.0.engine().time()
    }
}
