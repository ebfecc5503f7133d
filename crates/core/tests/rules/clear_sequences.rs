//! Boards on which any short sequence of clears can be played by real keys.

use crate::runner::*;
use proptest::prelude::*;
use windfall_core::fruit::Lock;
use windfall_core::{Mode, Options, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Nothing,
    Single,
    Double,
    Triple,
    Four,
    SpinDouble,
}

impl Step {
    pub fn lines(self) -> usize {
        [0, 1, 2, 3, 4, 2][self as usize]
    }

    pub fn is_difficult(self) -> bool {
        matches!(self, Self::Four | Self::SpinDouble)
    }

    /// Its rows, piece and script. Adjacent steps use different columns, so each supports the next.
    fn layout(self, odd: bool) -> (String, &'static str, String) {
        let (rows, piece, keys) = match (self, odd) {
            (Self::Nothing, _) => ("".into(), "I", "cw @1".into()),
            (Self::Single, false) => ("####....## ".into(), "I", ">".into()),
            (Self::Single, true) => ("#####....# ".into(), "I", "> >".into()),
            (Self::Double, _) => ("####...### ######.### ".into(), "J", "half >".into()),
            (Self::Triple, _) => ("####..#### ####.##### ####.##### ".into(), "J", "cw".into()),
            (Self::Four, false) => ("#########. ".repeat(4), "I", "cw @9".into()),
            (Self::Four, true) => (".######### ".repeat(4), "I", "cw @0".into()),
            (Self::SpinDouble, _) => {
                ("#...###### ##.####### ".into(), "T", format!("cw < < {}cw", "v ".repeat(20)))
            }
        };
        (rows, piece, keys)
    }
}

#[derive(Clone, Debug)]
pub struct ClearSequence {
    pub options: Options,
    pub steps: Vec<Step>,
    keys: Vec<String>,
}

/// One lock of a sequence, with what came before and after it.
pub struct LockResult {
    pub step: Step,
    /// The steps before it.
    pub earlier: Vec<Step>,
    pub before: State,
    pub lock: Lock,
    pub after: State,
}

impl ClearSequence {
    /// At most four steps. `has_extra_row` leaves a row that prevents a perfect clear.
    pub fn new(steps: &[Step], has_extra_row: bool) -> Self {
        let has_overhang =
            steps.iter().any(|step| matches!(step, Step::Nothing | Step::SpinDouble));
        let mut board = String::from(if has_overhang { ".#........ " } else { "" });
        let (mut queue, mut keys, mut odd) = (String::new(), Vec::new(), false);
        for &step in steps {
            let layout = step.layout(odd);
            board += &layout.0;
            queue += layout.1;
            keys.push(layout.2);
            odd ^= step != Step::Nothing;
        }
        board += if has_extra_row { "##.#######" } else { "" };
        Self { options: setup(Mode::Marathon, &board, &queue), steps: steps.into(), keys }
    }

    pub fn play(&self) -> (GameRunner, Vec<LockResult>) {
        let mut run = GameRunner::of(self.options.clone());
        let mut played = Vec::new();
        for (index, &step) in self.steps.iter().enumerate() {
            let before = run.play(&self.keys[index]).state();
            let (lock, after) = (run.play("drop").lock(), run.state());
            assert_eq!(usize::from(lock.lines), step.lines());
            played.push(LockResult {
                step,
                earlier: self.steps[..index].into(),
                before,
                lock,
                after,
            });
            if step != Step::Nothing && run.state().active.is_none() {
                run.play("200");
            }
        }
        (run, played)
    }
}

impl LockResult {
    /// The length of the back-to-back chain before this lock.
    pub fn chain(&self) -> usize {
        let clears = self.earlier.iter().rev().filter(|step| step.lines() > 0);
        clears.take_while(|step| step.is_difficult()).count()
    }
}

/// Sequences at any level, with boards of mixed fruit so that bunches form.
pub fn any_clear_sequence() -> impl Strategy<Value = ClearSequence> {
    use Step::*;
    let step = prop::sample::select(&[Nothing, Single, Double, Triple, Four, Four, SpinDouble][..]);
    let fruit = prop::collection::vec(prop::sample::select(&b"#IIITTTJOSZL"[..]), 200);
    (prop::collection::vec(step, 1..=4), any::<bool>(), 1..=15u8, fruit).prop_map(
        |(steps, has_extra_row, level, mut fruit)| {
            let mut sequence = ClearSequence::new(&steps, has_extra_row);
            sequence.options.level = level;
            for row in &mut sequence.options.position.as_mut().unwrap().board {
                let to_fruit = |cell| if cell == '#' { fruit.pop().unwrap().into() } else { cell };
                *row = row.chars().map(to_fruit).collect();
            }
            sequence
        },
    )
}
