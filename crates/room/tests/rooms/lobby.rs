//! Membership, permissions and the life cycle of rounds.

use crate::simulation::{Simulation, create_client};
use windfall_core::{Action, Button, EndReason, Handling};
use windfall_room::limits::{COUNTDOWN, SEAT_TIMEOUT};
use windfall_room::{Client, Command, Reason, Rules, normalize_name};

fn list_names(sim: &Simulation) -> Vec<String> {
    sim.room.roster().members.into_iter().map(|member| member.name).collect()
}

#[test]
fn names_are_normalized_and_made_unique() {
    assert_eq!(normalize_name(" A\u{202e}da \n L\0 ").as_deref(), Ok("Ada L"));
    let mut sim = Simulation::new_lobby(1, 0);
    let long = "é".repeat(16);
    let requested = ["<b>Ada</b>", "Bo", " bo ", "", "", &long, &long, &"x".repeat(17)];
    for (key, name) in (0..).zip(requested) {
        sim.add_client(Client::new([key; 16], name, true));
    }
    let second = "é".repeat(13) + " 2";
    assert_eq!(
        list_names(&sim),
        ["<b>Ada</b>", "Bo", "bo 2", "Player", "Player 2", &long, &second]
    );
    assert_eq!(sim.players[7].close_reason, Some(Reason::NAME_TOO_LONG));
    sim.send_command(2, Command::Rename("Cy".into()));
    assert_eq!(sim.players[0].client.roster().members[2].name, "Cy");
}

#[test]
fn every_reason_fits_a_close_frame() {
    for &reason in Reason::ALL {
        assert!(reason.to_string().len() <= 123);
        assert_eq!(Reason::from_close_code(reason.close_code()), Some(reason));
    }
}

#[test]
fn a_room_holds_sixteen_players() {
    let sim = Simulation::new_lobby(1, 17);
    assert_eq!(
        (list_names(&sim).len(), sim.players[16].close_reason),
        (16, Some(Reason::ROOM_FULL))
    );
}

#[test]
fn joining_without_may_create_creates_no_room() {
    let mut sim = Simulation::new_lobby(1, 0);
    sim.add_client(Client::new([0; 16], "Ada", false));
    assert_eq!(
        (sim.players[0].close_reason, sim.room.is_empty()),
        (Some(Reason::RoomNotFound), true)
    );
}

#[test]
fn only_the_host_may_command_and_the_role_is_transferred() {
    let mut sim = Simulation::new_lobby(1, 3);
    let before = sim.room.roster();
    let handicap = Command::Handicap { player: 1, rows: 3 };
    for command in [Command::Start, Command::Rules(Rules::Modern), handicap, Command::Remove(1)] {
        sim.send_command(1, command);
        assert_eq!(sim.players[1].client.take_rejection(), Some(Reason::NotHost));
    }
    sim.send_command(0, Command::Handicap { player: 1, rows: 13 });
    assert_eq!(sim.players[0].client.take_rejection(), Some(Reason::INVALID_HANDICAP));
    assert_eq!(sim.room.roster(), before);

    sim.reload(0);
    assert_eq!(sim.room.roster().host, 1);
    sim.send_command(0, Command::Leave);
    assert_eq!(sim.players[2].client.roster().host, 2);
    sim.disconnect(1, true);
    sim.run_for(SEAT_TIMEOUT);
    sim.send_command(2, Command::Start);
    assert!(sim.room.is_playing());
    sim.send_command(2, Command::Leave);
    assert!(sim.room.is_empty());
}

#[test]
fn a_removed_player_is_eliminated_and_banned() {
    let mut sim = Simulation::new_round(Rules::Classic, 3);
    sim.send_command(0, Command::Remove(2));
    assert_eq!((sim.players[1].close_reason, sim.places()), (Some(Reason::Removed), vec![0, 3, 0]));
    sim.connect(1);
    assert_eq!(sim.players[1].close_reason, Some(Reason::Removed));
    assert_eq!(list_names(&sim), ["P0", "P2"]);
}

#[test]
fn the_countdown_ignores_moves_but_keeps_held_buttons_and_handling() {
    let mut sim = Simulation::new_lobby(1, 2);
    let handling = Handling { das: 80, arr: 0, ..Handling::default() };
    sim.apply_action(1, Action::SetHandling(handling));
    sim.send_command(0, Command::Start);
    sim.run_for(1000);
    sim.send_command(0, Command::Start);
    assert_eq!(sim.players[1].client.start_time(), Some(sim.client_time() as i64 + 2000));
    sim.apply_action(1, Action::Press(Button::HardDrop));
    sim.apply_action(1, Action::Press(Button::Left));
    sim.run_for(2200);
    assert_eq!(
        (sim.server_engine(1).tally().pieces, sim.server_engine(1).handling()),
        (0, handling)
    );
    assert!(sim.server_engine(1).state().active.unwrap().cells().iter().any(|at| at.0 == 0));
}

#[test]
fn a_round_updates_standings_and_wins_and_the_next_includes_spectators() {
    let mut sim = Simulation::new_round(Rules::Classic, 3);
    let first_pieces = sim.client_engine(0).state().next;
    sim.tap_buttons(0, &[Button::HardDrop]);
    let late = sim.add_client(create_client(3));
    let spectator = &sim.players[late].client;
    assert!(spectator.engine().is_none());
    assert_eq!(spectator.opponents()[0].engine.tally().pieces, 1);

    sim.top_out(0);
    assert_eq!(sim.places(), [3, 0, 0]);
    sim.top_out(2);
    sim.run_for(20);
    assert_eq!(
        (sim.places(), sim.client_engine(1).end_reason()),
        (vec![3, 1, 2], Some(EndReason::LastStanding))
    );
    sim.assert_in_sync("at the end");

    sim.start_round();
    assert_eq!(sim.places(), [0; 4]);
    assert_ne!(sim.client_engine(late).state().next, first_pieces);
    let wins: Vec<_> = sim.room.roster().members.iter().map(|member| member.wins).collect();
    assert_eq!(wins, [0, 1, 0, 0]);
}

#[test]
fn simultaneous_eliminations_share_a_place_and_nobody_wins() {
    let mut sim = Simulation::new_round(Rules::Classic, 3);
    sim.top_out(2);
    assert!(sim.run_until(600_000, |sim| !sim.room.is_playing()));
    assert_eq!(sim.places(), [1, 1, 3]);
    assert!(sim.room.roster().members.iter().all(|member| member.wins == 0));
}

#[test]
fn the_host_can_restart_a_round() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.players[1].latency = 200;
    sim.tap_buttons(1, &[Button::HardDrop]);
    sim.send_command(0, Command::Start);
    sim.run_for(COUNTDOWN + 1000);
    assert_eq!((sim.server_engine(1).tally().pieces, sim.client_engine(1).tally().pieces), (0, 0));
}

#[test]
fn a_closing_room_finishes_its_round_and_starts_no_other() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.room.close_after_round(sim.now);
    sim.send_command(0, Command::Start);
    assert_eq!(sim.players[0].client.take_rejection(), Some(Reason::Restarting));
    sim.add_client(create_client(2));
    sim.reload(1);
    assert_eq!(
        (sim.players[1].close_reason, sim.players[2].close_reason),
        (None, Some(Reason::Restarting))
    );
    sim.top_out(0);
    sim.run_for(20);
    assert_eq!(sim.players[1].client.roster().members[1].wins, 1);
    assert_eq!(
        (sim.players[1].close_reason, sim.room.is_empty()),
        (Some(Reason::Restarting), true)
    );
}
