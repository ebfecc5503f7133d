//! What a shared, edited or restored Practice position keeps.

use crate::practice::{create_practice, get_state, parse_position, restore_through_json, tap};
use windfall_bot::coach::{Goal, PageId, Practice};
use windfall_core::Button::*;
use windfall_core::State;
use windfall_core::fruit::Piece;
use windfall_core::replay::Recording;

fn list_upcoming(practice: &Practice) -> Vec<Piece> {
    practice.engine().fruit().unwrap().queue().peek(500)[..500].to_vec()
}

#[test]
fn a_link_and_a_reload_have_the_same_board_hold_and_pieces() {
    let mut practice = create_practice("", "TO");
    let moves =
        [&[Hold][..], &[Left, Left, Left, HardDrop], &[HardDrop], &[Right, Right, Right, HardDrop]];
    for buttons in moves.repeat(4) {
        tap(&mut practice, buttons);
        let mut shared = Practice::new(9).unwrap();
        shared.take_over(Recording::decode(&practice.recording().encode()).unwrap(), 0).unwrap();
        for copy in [shared, restore_through_json(&practice)] {
            let [actual, expected] = [&copy, &practice].map(|game| {
                let State { board, active, hold, .. } = get_state(game);
                (board, active, hold, list_upcoming(game))
            });
            assert_eq!(actual, expected);
        }
    }
}

#[test]
fn a_hold_is_part_of_the_position_and_survives_a_respawn() {
    let mut practice = create_practice("", "TOISZJL");
    tap(&mut practice, &[Hold]);
    let expected = get_state(&practice);
    tap(&mut practice, &[Left]);
    let position = practice.position();
    assert_eq!((position.hold, &*position.queue), (Some(Piece::T), "OISZJL"));
    practice.respawn_piece();
    assert_eq!(get_state(&practice), expected);
}

#[test]
fn the_page_is_kept_by_drops_edits_and_reloads_but_not_by_a_drill() {
    let mut practice = create_practice("", "T");
    let page = Some(PageId { document: 7, index: 4999 });
    practice.set_page(page);
    tap(&mut practice, &[HardDrop]);
    practice.set_position(parse_position("#.........", "")).unwrap();
    assert_eq!(restore_through_json(&practice).page(), page);
    practice.start_drill(Goal::SpinDouble).unwrap();
    assert_eq!(practice.page(), None);
    practice.undo();
    assert_eq!(practice.page(), page);
}
