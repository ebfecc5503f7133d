use crate::moves::{Locks, generate_locks, sort_cells};
use crate::{any_board, any_piece, any_rotation_rules, create_custom_engine, seeded_config};
use proptest::prelude::*;
use windfall_bot::{Placement, RouteRules, Routes};
use windfall_core::Button::{self, *};
use windfall_core::fruit::{Board, Piece, Placed, Spin};
use windfall_core::grid::Point;
use windfall_core::{Event, Named};

proptest! {
    #![proptest_config(seeded_config(300))]

    #[test]
    fn every_placement_has_keys_that_lock_it_there(
        board in any_board(19),
        piece in any_piece(),
        rules in any_rotation_rules(),
    ) {
        let engine = create_custom_engine(&board, piece.name(), rules);
        let rules = RouteRules::new(rules.0, rules.1);
        let routes: Vec<_> = Routes::new(&board, Placed::spawn(piece), rules).collect();
        prop_assert!(routes.is_sorted_by_key(|route| route.key_presses.len()));
        let mut locks = Locks::new();
        for route in routes {
            let mut engine = engine.clone();
            route.actions().for_each(|action| _ = engine.apply(action, 0));
            let [Event::Lock(lock)] = &engine.take_events()[..] else { panic!("{route:?}") };
            let Placement { placed, spin } = route.placement;
            prop_assert_eq!((&lock.cells[..], lock.spin), (&placed.cells()[..], spin));
            prop_assert!(locks.insert((sort_cells(placed), spin)));
        }
        prop_assert_eq!(locks, generate_locks(&board, piece, rules.into()));
    }
}

fn find_keys(
    rows: &[&str],
    placed: Placed,
    spin: Spin,
    route_rules: RouteRules,
) -> Option<Vec<(Button, u8)>> {
    let board = Board::parse(rows).unwrap();
    let routes = Routes::new(&board, Placed::spawn(placed.piece), route_rules);
    let route = routes.to(Placement { placed, spin })?;
    Some(
        route
            .key_presses
            .iter()
            .map(|key_press| (key_press.button, key_press.repeat_count))
            .collect(),
    )
}

#[test]
fn a_held_key_is_one_key_press() {
    let beside_the_wall = Placed::with_corner(Piece::O, 0, Point(1, 0));
    let keys = find_keys(&[], beside_the_wall, Spin::None, RouteRules::ALL_MOVES);
    assert_eq!(keys.unwrap(), [(Left, 4), (Right, 1), (HardDrop, 1)]);
}

#[test]
fn a_spin_needs_a_soft_drop() {
    let rows = ["####......", "###...####", "####.#####"];
    let slot = Placed::with_corner(Piece::T, 2, Point(3, 0));
    let spun = find_keys(&rows, slot, Spin::Full, RouteRules::ALL_MOVES);
    assert_eq!(spun.unwrap(), [(RotateCw, 1), (SoftDrop, 18), (RotateCw, 1), (HardDrop, 1)]);
    let from_above = RouteRules { soft_drops: false, ..RouteRules::ALL_MOVES };
    assert_eq!(find_keys(&rows, slot, Spin::Full, from_above), None);
}

#[test]
fn instant_gravity_stops_a_piece_from_crossing_a_tower() {
    let (rows, corner) = (["..#......."; 5], Placed::with_corner(Piece::O, 0, Point(0, 0)));
    assert!(find_keys(&rows, corner, Spin::None, RouteRules::ALL_MOVES).is_some());
    assert_eq!(
        find_keys(
            &rows,
            corner,
            Spin::None,
            RouteRules { instant_gravity: true, ..RouteRules::ALL_MOVES }
        ),
        None
    );
}
