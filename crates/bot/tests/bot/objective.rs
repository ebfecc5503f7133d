use windfall_bot::{Hands, Level, Next, Objective, Thinker, View};
use windfall_core::{AttackTable, Engine, Mode, Options, Time};

const ATTACK: Objective = Objective::Attack(AttackTable::Modern);

fn create_engine(mode: Mode, seed: u64) -> Engine {
    let date = Some("2026-01-01".into());
    Engine::new(&Options { mode, date, ..Options::default() }, seed).unwrap()
}

/// Plays a Sprint with `objective`, and returns its time.
fn play_sprint(objective: Objective, seed: u64) -> Time {
    let (mut engine, mut hands) =
        (create_engine(Mode::Sprint, seed), Hands::new(Level::Grower.timing()));
    loop {
        match hands.next(&engine) {
            Next::Press(action) => _ = engine.apply(action, engine.time()),
            Next::Wait(time) => engine.advance(time),
            Next::Think => {
                let view = View { objective, ..View::of(&engine).unwrap() };
                hands.accept(Thinker::new(&view, Level::Grower.skill(), seed).finish());
            }
            Next::Done => break,
        }
    }
    assert!(engine.is_won());
    engine.time()
}

#[test]
fn the_objective_follows_from_the_ruleset() {
    for (mode, expected) in [
        (Mode::Classic, Objective::Attack(AttackTable::Classic)),
        (Mode::Modern, ATTACK),
        (Mode::Practice, ATTACK),
        (Mode::Sprint, Objective::Lines),
        (Mode::Zen, Objective::Lines),
        (Mode::Marathon, ATTACK),
        (Mode::Ultra, ATTACK),
        (Mode::Daily, ATTACK),
    ] {
        assert_eq!(View::of(&create_engine(mode, 1)).unwrap().objective, expected, "{mode:?}");
    }
}

#[test]
fn the_lines_objective_finishes_a_sprint_sooner_than_the_attack_objective() {
    let sum_times = |objective| (1000..1010).map(|seed| play_sprint(objective, seed)).sum::<Time>();
    let (lines, attack) = (sum_times(Objective::Lines), sum_times(ATTACK));
    assert!(100 * lines < 93 * attack, "{lines} ms and {attack} ms");
}
